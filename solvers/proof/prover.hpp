#pragma once

#include "search/solve.hpp"
#include "zermelo/detail/proof_file.hpp"

namespace zermelo::solvers {

// The claims that add up to what a search has proved: none if that is nothing.
std::vector<proof::Claim> claims_of(const Game& game, const Position& position, const Proved& proved);

// Writes the steps of each claim, and asks `search` for the prover's moves. It remembers what it has written in
// `memory` bytes; what it forgets, it writes again. Returns the number of nodes, or nothing if the budget ran out.
// Throws Error if the search's answers contradict the game's rules, or each other.
std::optional<std::uint64_t> write_steps(Search& search, const Position& position, std::span<const proof::Claim> claims,
                                         std::size_t memory, Budget& budget, proof::Writer& writer);

}  // namespace zermelo::solvers
