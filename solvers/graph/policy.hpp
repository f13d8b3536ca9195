#pragma once

#include <array>
#include <vector>

#include "graph/traversal.hpp"
#include "search/solve.hpp"

// A policy narrows the moves that count as play, for instance to those of perfect play. `lines` counts and lists the
// games in which both sides follow one.
namespace zermelo::solvers {

// Which moves each side may play.
enum class Policy {
    all,       // any
    value,     // those that keep the game's value
    distance,  // those that keep its value and its distance
    tactical,  // a win at once; else a block; else any
};

inline constexpr auto policy_kinds = std::to_array<detail::Named<Policy>>({
    {Policy::all, "all"},
    {Policy::value, "value"},
    {Policy::distance, "distance"},
    {Policy::tactical, "tactical"},
});

constexpr std::string_view name(Policy policy) { return name_in(policy_kinds, policy); }
inline Policy policy_named(std::string_view name) { return value_named(policy_kinds, name, "policy"); }

constexpr bool needs_search(Policy policy) { return policy == Policy::value || policy == Policy::distance; }

// Those `legal` moves of an unfinished position that the tactical policy allows: at least one. Throws Stopped.
std::vector<Move> tactical_moves(const Game& game, const Position& position, const std::vector<Move>& legal,
                                 Budget& budget);

// Applies a policy to the positions that it reaches from a traversal's start. It always allows a move.
class Referee {
public:
    // `search` may be null unless the policy needs one. Solves the start, and so may throw Stopped.
    Referee(Traversal& traversal, Policy policy, Search* search);

    // Keeps those of the legal `moves` that the policy allows, `depth` plies after the start. Throws Stopped.
    void filter(const Position& position, std::size_t depth, std::vector<Move>& moves) const;

private:
    bool keeps_result(const Position& position, std::size_t depth, Move move) const;
    bool wins(const Position& position, Player attacker, int plies) const;

    Traversal* traversal_;
    Policy policy_;
    Search* search_;
    Proved start_;
};

}  // namespace zermelo::solvers
