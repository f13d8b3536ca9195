// The symmetries and the ranks of games with moving marks. A class is represented by the image whose lists of cells,
// X's and then O's, come first in lexicographic order.

#include <algorithm>
#include <numeric>

#include "binomials.hpp"
#include "moving/moving_rules.hpp"
#include "zermelo/detail/ranked_rules.hpp"

namespace zermelo::games {
namespace {

// Finds the least image. X's first mark must go to the least cell that it can reach, which few symmetries do.
class MovingGroup {
public:
    struct Least {
        MovingState state;
        const Permutation* symmetry = nullptr;
        std::size_t ways = 0;  // how many symmetries give it
    };

    // There is a symmetry.
    MovingGroup(const MovingRules& rules, std::vector<Permutation> symmetries)
        : rules_(rules), symmetries_(std::move(symmetries)), anchoring_(rules.cells()) {
        for (Cell cell = 0; cell < rules.cells(); ++cell) {
            const auto image = [&](const Permutation& symmetry) { return symmetry[cell]; };
            const Cell anchor = image(*std::ranges::min_element(symmetries_, {}, image));
            for (const Permutation& symmetry : symmetries_) {
                if (image(symmetry) == anchor) anchoring_[cell].push_back(&symmetry);
            }
        }
    }

    std::size_t order() const { return symmetries_.size(); }

    Least least(const MovingState& state) const {
        const OwnMarks& guide = state.marks[state.marks[0].count != 0 ? 0 : 1];
        Least least{state, symmetries_.data(), guide.count == 0 ? order() : 0};
        const std::span firsts(guide.begin(), rules_.vanishes() ? std::min<int>(guide.count, 1) : guide.count);
        Cell anchor = rules_.cells();
        for (const Cell cell : firsts) anchor = std::min(anchor, anchor_of(cell));
        for (const Cell cell : firsts) {
            if (anchor_of(cell) != anchor) continue;
            for (const Permutation* symmetry : anchoring_[cell]) {
                const MovingState image = rules_.mapped(state, *symmetry);
                const auto order = least.ways == 0 ? std::strong_ordering::less : compare(image, least.state);
                if (std::is_lt(order)) least = {image, symmetry, 1};
                if (std::is_eq(order)) ++least.ways;
            }
        }
        return least;
    }

private:
    Cell anchor_of(Cell cell) const { return (*anchoring_[cell].front())[cell]; }

    static std::strong_ordering compare(const MovingState& one, const MovingState& other) {
        for (const int side : {0, 1}) {
            for (int i = 0; i < one.marks[side].count; ++i) {
                const auto order = one.marks[side].cells[i] <=> other.marks[side].cells[i];
                if (std::is_neq(order)) return order;
            }
        }
        return std::strong_ordering::equal;
    }

    const MovingRules& rules_;
    std::vector<Permutation> symmetries_;
    std::vector<std::vector<const Permutation*>> anchoring_;  // by cell: those that take it to the least of its orbit
};

// A layer is the number of marks. The rank lists the side to move, X's cells and O's cells, each among those that are
// still free: one by one if their order matters, and otherwise as two sets.
class MovingRanking final : public detail::Ranking {
public:
    using State = MovingState;

    MovingRanking(const MovingRules& rules, std::vector<Permutation> symmetries, std::vector<std::uint64_t> sizes)
        : rules_(rules),
          group_(rules, std::move(symmetries)),
          binomials_(rules.cells(), rules.marks()),
          sizes_(std::move(sizes)) {}

    std::vector<std::uint64_t> layer_sizes() const override { return sizes_; }

    std::optional<LayeredRank> rank(const Position& position) override {
        return rank_of(group_.least(position.as<State>()).state);
    }

    Position unrank(LayeredRank rank) override { return Position::of(state_of(rank)); }

    detail::RankedNode expand(LayeredRank rank, detail::Needed needed) override {
        const State state = state_of(rank);
        const auto least = [this](const State& next) { return group_.least(next).state; };
        const auto rank_of_least = [this](const State& next) { return rank_of(next); };
        detail::RankedNode node = expand_ranked(rules_, state, rank.layer, needed, least, rank_of_least, scratch_);
        node.members = static_cast<std::uint32_t>(group_.order() / group_.least(state).ways);
        return node;
    }

private:
    std::uint64_t half_of(int layer) const { return sizes_[layer] / 2; }

    static int count_below(const std::uint16_t* first, const std::uint16_t* last, Cell cell) {
        return static_cast<int>(std::count_if(first, last, [&](Cell other) { return other < cell; }));
    }

    LayeredRank rank_of(const State& state) const {
        const auto& [xs, os] = state.marks;
        std::uint64_t rank = index(state.mover);
        int free = rules_.cells();
        for (const OwnMarks& own : state.marks) {
            if (!rules_.vanishes()) rank *= binomials_(free, own.count);
            for (int i = 0; i < own.count; ++i, --free) {
                const Cell cell = own.cells[i];
                const int place = cell - (&own == &os ? count_below(xs.begin(), xs.end(), cell) : 0);
                rank = rules_.vanishes() ? rank * free + (place - count_below(own.begin(), own.begin() + i, cell))
                                         : rank + binomials_(place, i + 1);
            }
        }
        return {state.count(), rank};
    }

    State state_of(LayeredRank rank) const {
        State state{.mover = rank.rank < half_of(rank.layer) ? Player::x : Player::o};
        const int xs = (rank.layer + index(state.mover)) / 2;
        // Each mark's place among the cells that those before it leave free. In a set, all are chosen at once.
        std::array<int, 2 * OwnMarks::most> places{};
        std::uint64_t rest = rank.rank % half_of(rank.layer);
        if (rules_.vanishes()) {
            for (int i = rank.layer; i-- > 0; rest /= rules_.cells() - i)
                places[i] = static_cast<int>(rest % (rules_.cells() - i));
        } else {
            const std::uint64_t o_sets = binomials_(rules_.cells() - xs, rank.layer - xs);
            int* next = places.data();
            const auto take = [&](int place) { *next++ = place; };
            binomials_.unrank(rest / o_sets, rules_.cells(), xs, take);
            binomials_.unrank(rest % o_sets, rules_.cells() - xs, rank.layer - xs, take);
        }
        // Going back, each mark pushes the later ones that are not below it one cell on.
        for (int i = rank.layer; i-- > 0;) {
            for (int later = i + 1; later < rank.layer; ++later) places[later] += places[later] >= places[i] ? 1 : 0;
        }
        for (int i = 0; i < rank.layer; ++i) state.marks[i < xs ? 0 : 1].add(places[i]);
        if (!rules_.vanishes()) std::ranges::for_each(state.marks, &OwnMarks::sort);
        return state;
    }

    const MovingRules& rules_;
    MovingGroup group_;
    Binomials binomials_;
    std::vector<std::uint64_t> sizes_;
    detail::RankedExpansion<State> scratch_;
};

class MovingSymmetry final : public detail::ListedSymmetry {
public:
    MovingSymmetry(const Game& game, const MovingRules& rules, std::vector<Permutation> symmetries)
        : ListedSymmetry(game), rules_(rules), symmetries_(std::move(symmetries)) {}

    void list_images(const Position& position, std::vector<Position>& images) const override {
        images.clear();
        for (const Permutation& symmetry : symmetries_)
            images.push_back(Position::of(rules_.mapped(position.as<MovingState>(), symmetry)));
    }

    std::vector<proof::CellMap> cell_maps() const override { return symmetries_; }

private:
    const MovingRules& rules_;
    std::vector<Permutation> symmetries_;
};

class MovingProofAids final : public detail::ProofAids {
public:
    MovingProofAids(const MovingRules& rules, std::vector<Permutation> symmetries)
        : rules_(rules), group_(rules, std::move(symmetries)) {}

    bool to_representative(Position& position, proof::CellMap& images) override {
        const MovingGroup::Least least = group_.least(position.as<MovingState>());
        if (MovingRules::key(least.state) == MovingRules::key(position.as<MovingState>())) return false;
        position = Position::of(least.state);
        images = *least.symmetry;
        return true;
    }

private:
    const MovingRules& rules_;
    MovingGroup group_;
};

}  // namespace

// A symmetry of the lines need not keep the steps.
std::vector<Permutation> MovingRules::symmetries_of(const State& start) const {
    if (!board_.group) {
        Permutation identity(cells());
        std::iota(identity.begin(), identity.end(), 0);
        return {identity};
    }
    std::vector<Permutation> found = board_.group->elements();
    std::erase_if(found, [&](const Permutation& symmetry) {
        for (Cell from = 0; from < cells() && motion_ == Motion::adjacent; ++from) {
            const auto is_kept = [&](Cell to) {
                return std::ranges::binary_search(steps_[symmetry[from]], symmetry[to]);
            };
            if (!std::ranges::all_of(steps_[from], is_kept)) return true;
        }
        return key(mapped(start, symmetry)) != key(start);
    });
    return found;
}

MovingState MovingRules::mapped(State state, const Permutation& symmetry) const {
    for (OwnMarks& own : state.marks) {
        for (int i = 0; i < own.count; ++i) own.cells[i] = symmetry[own.cells[i]];
        if (!vanishes()) own.sort();
    }
    return state;
}

std::unique_ptr<detail::Symmetry> MovingRules::symmetry(const Game& game, const State& start) const {
    return board_.group ? std::make_unique<MovingSymmetry>(game, *this, symmetries_of(start)) : nullptr;
}

std::unique_ptr<detail::Ranking> MovingRules::ranking(const State& start) const {
    std::vector<std::uint64_t> sizes{2};
    for (int marks = 1; marks <= std::min(2 * marks_, cells()); ++marks) {
        sizes.push_back(sizes.back() * (cells() - marks + 1) / (vanishes() ? 1 : (marks + 1) / 2));
        if (sizes.back() > detail::most_ranks) return nullptr;
    }
    return std::make_unique<MovingRanking>(*this, symmetries_of(start), std::move(sizes));
}

std::unique_ptr<detail::ProofAids> MovingRules::proof_aids() const {
    return std::make_unique<MovingProofAids>(*this, symmetries_of(start()));
}

}  // namespace zermelo::games
