#pragma once

// A symmetry of a line game is a permutation of the cells that maps lines to lines, and under gravity keeps what lies
// below what. It cannot change who wins or how soon, under any rule, so one position can stand for all its images. The
// group comes from nauty (McKay and Piperno 2014).

#include <algorithm>
#include <optional>

#include "line/line_board.hpp"
#include "line/line_state.hpp"
#include "zermelo/detail/symmetry.hpp"

namespace zermelo::games {

template <int Capacity>
struct LeastImage {
    Stones<Capacity> stones;
    std::size_t ways = 0;                  // how many elements give it, which is the order of the stabiliser
    const Permutation* element = nullptr;  // one of those
};

// One image of `stones` that is the same for their whole class. It is the least of those that put one of X's stones (or
// O's, if X has none) on the least anchor they can reach: that skips most of the group on a board like the torus.
template <int Capacity>
LeastImage<Capacity> least_image(const ListedGroup& group, const Stones<Capacity>& stones) {
    const Bitboard<Capacity>& guide = stones[0].any() ? stones[0] : stones[1];
    if (!guide.any()) return {stones, group.elements().size(), &group.elements().front()};
    Cell anchor = Capacity;
    guide.for_each([&](Cell cell) { anchor = std::min(anchor, group.anchor(cell)); });

    LeastImage<Capacity> least;
    guide.for_each([&](Cell cell) {
        if (group.anchor(cell) != anchor) return;
        for (const int i : group.anchoring(cell)) {
            const Permutation& element = group.elements()[i];
            const Bitboard<Capacity> xs = stones[0].mapped(element);
            if (least.ways > 0 && xs > least.stones[0]) continue;
            const Stones<Capacity> image{xs, stones[1].mapped(element)};
            if (least.ways == 0 || image < least.stones) least = {image, 0, &element};
            if (image == least.stones) ++least.ways;
        }
    });
    return least;
}

// 0 for a free cell, 1 for X and 2 for O.
template <int Capacity>
Colours colours_of(const LineBoard& board, const Stones<Capacity>& stones) {
    Colours colours(board.cells());
    stones[0].for_each([&](Cell cell) { colours[cell] = 1; });
    stones[1].for_each([&](Cell cell) { colours[cell] = 2; });
    return colours;
}

// Goes through the group where it can be listed, and asks nauty about each position where it cannot.
template <int Capacity>
class LineSymmetry final : public detail::Symmetry {
public:
    using State = LineState<Capacity>;

    // `board` must outlive it. `group` is that of `start`.
    LineSymmetry(const LineBoard& board, const State& start, const Automorphisms& group)
        : board_(&board), start_(start), order_(group.order), listed_(ListedGroup::of(group)) {}

    std::string order() const override { return order_; }

    Position representative(const Position& position) const override {
        auto state = position.as<State>();
        if (listed_) {
            state.stones = least_image(*listed_, state.stones).stones;
        } else {
            if (!canoniser_) canoniser_.emplace(board_->hypergraph, colours_of(*board_, start_.stones));
            const Permutation images = canoniser_->to_representative(colours_since_start(state));
            for (Bitboard<Capacity>& stones : state.stones) stones = stones.mapped(images);
        }
        return Position::of(state);
    }

    std::string stabiliser_order(const Position& position) const override {
        const auto state = position.as<State>();
        if (listed_) return std::to_string(least_image(*listed_, state.stones).ways);
        return automorphisms(board_->hypergraph, colours_since_start(state)).order;
    }

    void keep_leading(const Position& position, std::vector<Move>& moves) const override {
        std::vector<Cell> played;
        (position.as<State>().taken() & ~start_.taken()).for_each([&](Cell cell) { played.push_back(cell); });
        if (listed_) return keep_leading_cells(listed_->elements(), played, moves);

        Colours colours = colours_of(*board_, start_.stones);
        for (const Cell cell : played) colours[cell] = 3 + cell;
        const std::vector<Cell> orbits = automorphisms(board_->hypergraph, colours).orbits;
        std::erase_if(moves, [&](Move move) { return orbits[move] != move; });
    }

    void list_images(const Position& position, std::vector<Position>& images) const override {
        if (!listed_) return Symmetry::list_images(position, images);
        images.clear();
        for (const Permutation& element : listed_->elements()) {
            auto state = position.as<State>();
            for (Bitboard<Capacity>& stones : state.stones) stones = stones.mapped(element);
            images.push_back(Position::of(state));
        }
    }

    std::vector<proof::CellMap> cell_maps() const override {
        std::vector<proof::CellMap> maps;
        for (const Permutation& element : listed_ ? listed_->elements() : std::span<const Permutation>())
            maps.push_back(board_->as_shown(element));
        return maps;
    }

private:
    // The start's stones have colours of their own, since they may only be mapped among themselves.
    Colours colours_since_start(const State& state) const {
        Colours colours = colours_of(*board_, state.stones);
        start_.taken().for_each([&](Cell cell) { colours[cell] += 2; });
        return colours;
    }

    const LineBoard* board_;
    State start_;
    std::string order_;
    std::optional<ListedGroup> listed_;
    mutable std::optional<Canoniser> canoniser_;  // made when it is first needed
};

}  // namespace zermelo::games
