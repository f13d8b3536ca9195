#pragma once

#include <array>
#include <bit>

#include "binomials.hpp"
#include "line/line_board.hpp"
#include "zermelo/detail/ranking.hpp"

// The ranks of a line game, for tables. Only the cells that are free at the start count, and a layer is the number of
// stones on them. A position is a *shape*, which is the set of those that are taken, and a *colouring*, which says
// which of the shape's cells the first player has. Its rank is the shape's, and then the colouring's. The image with
// the least rank stands for its class.
//
// Consecutive ranks share their shape, so its lines, its moves and its symmetries are worked out once for all of its
// colourings. A move is then a permutation of the colouring's bits.
namespace zermelo::games {

class StoneRanking : public detail::Ranking {
public:
    static constexpr int most_free_cells = 32;

    std::vector<std::uint64_t> layer_sizes() const override;
    detail::RankedNode expand(LayeredRank rank, detail::Needed needed) override;

protected:
    using Bits = std::uint32_t;  // one for each free cell, in the order of their moves

    struct Placement {
        Bits shape = 0;
        Bits firsts = 0;  // the first player's stones
    };

    // `start` is 0 for a free cell, 1 for X and 2 for O. The `symmetries` leave it as it is.
    StoneRanking(const LineBoard& board, const Colours& start, Player first, std::span<const Permutation> symmetries);

    LayeredRank rank_of(Placement placement) const;
    Placement placement_of(LayeredRank rank) const;
    bool has_line(int layer, Placement placement) const;
    Player mover_in(int layer) const { return layer % 2 == 0 ? first_ : opponent(first_); }

    std::vector<Cell> free_cells_;

private:
    // Moves each bit to another place, by a look-up for each four.
    class BitMap {
    public:
        explicit BitMap(const std::array<Bits, most_free_cells>& images);

        Bits operator()(Bits bits) const {
            Bits image = 0;
            for (std::size_t i = 0; i < tables_.size(); ++i) image |= tables_[i][bits >> 4 * i & 15];
            return image;
        }

    private:
        std::array<std::array<Bits, 16>, most_free_cells / 4> tables_{};
    };

    struct Column {
        int bottom = 0;
        int height = 0;
    };

    // One way from a colouring to that of a child's least shape.
    struct Recolouring {
        BitMap map;
        Bits added;
    };

    struct ShapeMove {
        std::uint64_t first_rank;      // of the child's least shape
        std::size_t recolourings_end;  // where its own end in `recolourings_`
    };

    std::uint64_t colourings(int stones) const { return binomials_(stones, (stones + 1) / 2); }
    std::uint64_t rank_of_shape(Bits shape) const;
    Bits shape_of(int stones, std::uint64_t rank) const;
    std::uint32_t rank_of_colouring(Bits colouring) const;
    Bits colouring_of(int stones, std::uint64_t rank) const;
    Bits least_shape(Bits shape) const;

    void enter_shape(LayeredRank rank);
    void add_move(Bits shape, Bits stone);
    std::optional<Outcome> outcome_of(Bits colouring) const;

    LineRule rule_;
    Player first_;
    Binomials binomials_{most_free_cells, most_free_cells};
    std::vector<Column> columns_;                                         // without gravity, each cell is one
    std::vector<std::array<std::uint64_t, most_free_cells + 1>> shapes_;  // by their columns, and their stones
    std::array<std::vector<Bits>, 2> lines_;  // what each player's open lines lack at the start
    std::vector<BitMap> symmetries_;

    // The shape in hand.
    int layer_ = -1;
    std::uint64_t first_rank_ = 0;
    std::uint64_t colourings_ = 0;
    std::vector<Bits> own_lines_;  // those within it of the side that has moved last
    std::vector<BitMap> own_symmetries_;
    std::vector<ShapeMove> moves_;
    std::vector<Recolouring> recolourings_;

    // The position in hand.
    std::uint64_t rank_ = 0;
    Bits colouring_ = 0;
    std::array<detail::RankedChild, most_free_cells> children_{};
};

// Between a LineState and its stones.
template <class State>
class LineRanking final : public StoneRanking {
public:
    LineRanking(const LineBoard& board, const State& start, const Colours& colours,
                std::span<const Permutation> symmetries)
        : StoneRanking(board, colours, start.mover, symmetries), start_(start) {}

    std::optional<LayeredRank> rank(const Position& position) override {
        const auto state = position.as<State>();
        const auto taken = state.taken();
        Placement placement;
        for (std::size_t bit = 0; bit < free_cells_.size(); ++bit) {
            placement.shape |= Bits{taken.has(free_cells_[bit])} << bit;
            placement.firsts |= Bits{state.of(start_.mover).has(free_cells_[bit])} << bit;
        }
        const int stones = std::popcount(placement.shape);
        const bool follows = !((start_.stones[0] & ~state.stones[0]) | (start_.stones[1] & ~state.stones[1])).any() &&
                             state.mover == mover_in(stones) && std::popcount(placement.firsts) == (stones + 1) / 2;
        return follows ? std::optional(rank_of(placement)) : std::nullopt;
    }

    Position unrank(LayeredRank rank) override {
        const Placement placement = placement_of(rank);
        State state = start_;
        for (Bits rest = placement.shape; rest != 0; rest &= rest - 1) {
            const Player owner = (placement.firsts & rest & -rest) != 0 ? start_.mover : opponent(start_.mover);
            state.stones[index(owner)].add(free_cells_[std::countr_zero(rest)]);
            --state.free_cells;
        }
        state.mover = mover_in(rank.layer);
        state.has_line = has_line(rank.layer, placement);
        return Position::of(state);
    }

private:
    State start_;
};

}  // namespace zermelo::games
