#pragma once

#include "zermelo/detail/expansion.hpp"
#include "zermelo/detail/hooks.hpp"
#include "zermelo/detail/ranking.hpp"

// The expansion of a rank, for Rules that have the hooks of tables.
namespace zermelo::detail {

// Scratch space, so that an expansion allocates nothing.
template <class State>
struct RankedExpansion {
    std::vector<Move> moves;
    std::vector<State> states;
    std::vector<RankedChild> children;
};

// `representative` and `rank_of` turn a state into the rank of its class. The node's members are left at 1. Each step
// has a loop of its own, so that the processor can work on several children at once.
template <Rules R>
RankedNode expand_ranked(const R& rules, const typename R::State& state, int layer, Needed needed,
                         const auto& representative, const auto& rank_of, RankedExpansion<typename R::State>& scratch) {
    const Player mover = rules.to_move(state);
    if (const std::optional<Outcome> outcome = rules.outcome(state)) return {mover, outcome, 1, {}};
    auto& [moves, states, children] = scratch;
    moves.clear();
    rules.moves(state, moves);
    std::size_t count = moves.size();
    if (count == 0) throw PositionWithoutMoves(rules.write_position(state));
    if (children.size() < count) {
        states.resize(count);
        children.resize(count);
    }
    for (std::size_t i = 0; i < count; ++i) {
        states[i] = rules.play(state, moves[i]);
        if (needed == Needed::all || rules.outcome(states[i]) != win_for(mover)) continue;
        states[0] = states[i];
        moves[0] = moves[i];
        count = 1;
    }
    for (std::size_t i = 0; i < count; ++i) states[i] = representative(states[i]);
    for (std::size_t i = 0; i < count; ++i) {
        const LayeredRank rank = rank_of(states[i]);
        if (static_cast<unsigned>(rank.layer - layer) > 1 || rank.rank >= most_ranks) [[unlikely]] {
            throw Error("the position after move \"" + rules.write_move(moves[i]) + "\" from \"" +
                        rules.write_position(state) + "\" has a rank outside that layer and the next.");
        }
        children[i] = {rank.rank, rank.layer != layer, rules.to_move(states[i]) == mover};
    }
    return {mover, std::nullopt, 1, std::span(children).first(count)};
}

// The same, where a class is a state's images under some of the game's symmetries, and the image with the least key
// stands for it. `symmetry_at` gives the number of each of the `order` symmetries.
template <Rules R>
RankedNode expand_by_images(const R& rules, LayeredRank rank, Needed needed, int order, const auto& symmetry_at,
                            RankedExpansion<typename R::State>& scratch) {
    using State = typename R::State;
    const auto representative = [&](const State& state) {
        State least = rules.image(state, symmetry_at(0));
        for (int i = 1; i < order; ++i) {
            const State image = rules.image(state, symmetry_at(i));
            least = is_less(rules.key(image), rules.key(least)) ? image : least;
        }
        return least;
    };
    const auto rank_of = [&](const State& state) { return rules.rank(state); };
    const State state = rules.unrank(rank);
    RankedNode node = expand_ranked(rules, state, rank.layer, needed, representative, rank_of, scratch);
    int fixing = 0;
    for (int i = 0; i < order; ++i) fixing += rules.key(rules.image(state, symmetry_at(i))) == rules.key(state) ? 1 : 0;
    node.members = static_cast<std::uint32_t>(order / std::max(fixing, 1));
    return node;
}

}  // namespace zermelo::detail
