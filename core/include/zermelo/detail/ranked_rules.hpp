#pragma once

#include "zermelo/detail/expansion.hpp"
#include "zermelo/detail/ranking.hpp"

// The expansion of a rank, for Rules that have the hooks of tables.
namespace zermelo::detail {

// By their types: rules that are older than these hooks may have other members of the same names.
template <class R>
concept HasSymmetries = requires(const R& rules) {
    { rules.symmetries() } -> std::same_as<SymmetryGroup>;
};

template <class R>
concept HasRanks = requires(const R& rules, const typename R::State& state) {
    { rules.rank(state) } -> std::same_as<LayeredRank>;
};

// Scratch space, so that an expansion allocates nothing.
struct RankedExpansion {
    std::vector<Move> moves;
    std::vector<RankedChild> children;
};

// The node's members are left at 1.
template <Rules R>
RankedNode expand_ranked(const R& rules, const typename R::State& state, int layer, const auto& rank_of_class,
                         RankedExpansion& scratch) {
    const Player mover = rules.to_move(state);
    if (const std::optional<Outcome> outcome = rules.outcome(state)) return {mover, outcome, 1, {}};
    scratch.moves.clear();
    rules.moves(state, scratch.moves);
    if (scratch.moves.empty()) throw PositionWithoutMoves(rules.write_position(state));
    if (scratch.children.size() < scratch.moves.size()) scratch.children.resize(scratch.moves.size());
    RankedChild* child = scratch.children.data();
    for (const Move move : scratch.moves) {
        const typename R::State next = rules.play(state, move);
        const LayeredRank rank = rank_of_class(next);
        if (static_cast<unsigned>(rank.layer - layer) > 1 || rank.rank >= most_ranks) [[unlikely]] {
            throw Error("the position after move \"" + rules.write_move(move) + "\" from \"" +
                        rules.write_position(state) + "\" has a rank outside that layer and the next.");
        }
        *child++ = {rank.rank, rank.layer != layer, rules.to_move(next) == mover};
    }
    return {mover, std::nullopt, 1, {scratch.children.data(), child}};
}

// The same, where a class is a state's images under some of the game's symmetries, and the image with the least key
// stands for it. `symmetry_at` gives the number of each of the `order` symmetries.
template <Rules R>
RankedNode expand_by_images(const R& rules, LayeredRank rank, int order, const auto& symmetry_at,
                            RankedExpansion& scratch) {
    using State = typename R::State;
    const auto rank_of_class = [&](const State& state) {
        State least = state;
        for (int i = 0; i < order; ++i) {
            const State image = rules.image(state, symmetry_at(i));
            least = rules.key(image) < rules.key(least) ? image : least;
        }
        return rules.rank(least);
    };
    const State state = rules.unrank(rank);
    RankedNode node = expand_ranked(rules, state, rank.layer, rank_of_class, scratch);
    int fixing = 0;
    for (int i = 0; i < order; ++i) fixing += rules.key(rules.image(state, symmetry_at(i))) == rules.key(state) ? 1 : 0;
    node.members = static_cast<std::uint32_t>(order / std::max(fixing, 1));
    return node;
}

}  // namespace zermelo::detail
