#pragma once

#include <bitset>
#include <deque>
#include <vector>

#include "search/search.hpp"
#include "zermelo/detail/expansion.hpp"
#include "zermelo/detail/table.hpp"
#include "zermelo/detail/trail.hpp"

namespace zermelo::solvers {

using detail::Table;
using detail::Trail;

template <class Child>
Table::Address address_of(const Child& child) {
    return {child.key.data(), child.hash};
}

template <class Children>
std::vector<RootMove> root_moves(const Children& children) {
    std::vector<RootMove> moves;
    moves.reserve(children.size());
    for (const auto& child : children) moves.push_back({child.move, child.numbers});
    return moves;
}

// The move that has settled a node with these numbers in the mover's favour, if one has.
template <class Children>
std::optional<Move> settling_move(const Children& children, ProofNumbers numbers, bool attacking) {
    if (numbers.verdict() != verdict_of(attacking)) return std::nullopt;
    const auto found = std::ranges::find(children, numbers, [](const auto& child) { return child.numbers; });
    return found != children.end() ? std::optional(found->move) : std::nullopt;
}

// The trail at the root of a search. `position` must outlive it.
template <class Space>
Trail root_trail(const Game& game, const Space& space, const Table& table, const Position& position,
                 Question question) {
    typename Space::KeyType key;
    space.write_key(Space::state_of(position), question, key);
    return {game, position, table.hash(key.data())};
}

// Throws Error if `state`, at the end of `trail`, has been on it before. A search may find its way out of a cycle, and
// then the trail's length would never tell.
template <class Space>
void watch_for_cycle(const Game& game, const typename Space::State& state, const Trail& trail) {
    if constexpr (Space::may_cycle) {
        if (const std::vector<Move> loop = trail.loop(); !loop.empty()) detail::refuse_cycle(game, state, loop);
    }
}

// One thread's way to make children. `Space` is a game as searches see it: a RulesSpace or an ErasedSpace.
template <class Space>
class Expander {
public:
    using Child = detail::Child<typename Space::KeyType>;
    using Children = std::vector<Child>;

    Expander(const Space& space, const Table& table) : space_(&space), table_(&table) {}

    // The children, with their hashes and without two of one key. They last until the next expansion at this `depth`.
    Children& expand(const typename Space::State& state, Question question, std::size_t depth) {
        if (depth >= frames_.size()) frames_.resize(depth + 1);
        space_->expand(state, question, expansion_, [this](Child& child) {
            child.hash = table_->hash(child.key.data());
            table_->prefetch(child.hash);
        });
        Children& children = frames_[depth];
        children.swap(expansion_.children);
        drop_repeats(children);
        return children;
    }

    // Brings in what the table knows. `question` is the children's.
    void look_up(Children& children, Question question) const {
        for (Child& child : children) {
            if (!child.numbers.solved()) child.visitors = table_->find(address_of(child), question, child.numbers);
        }
    }

private:
    void drop_repeats(Children& children) const {
        std::bitset<1024> seen;  // a filter on the hashes so far
        for (std::size_t i = 0; i < children.size(); ++i) {
            if (children[i].numbers.solved()) continue;
            const std::size_t bit = children[i].hash >> 54;
            if (seen[bit] && repeats_an_elder(children, i)) children.erase(children.begin() + i--);
            seen[bit] = true;
        }
    }

    bool repeats_an_elder(const Children& children, std::size_t i) const {
        return std::any_of(children.begin(), children.begin() + i, [&](const Child& elder) {
            return !elder.numbers.solved() && elder.hash == children[i].hash &&
                   table_->same_key(elder.key.data(), children[i].key.data());
        });
    }

    const Space* space_;
    const Table* table_;
    detail::Expansion<typename Space::KeyType> expansion_;
    std::deque<Children> frames_;
};

}  // namespace zermelo::solvers
