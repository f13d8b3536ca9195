#pragma once

#include <memory>

#include "search/search.hpp"
#include "zermelo/detail/registry.hpp"

// The one place where games and solvers meet.
namespace zermelo::catalog {

detail::Registry built_in_games();

// The fastest for every built-in game: see docs/performance.md.
inline constexpr solvers::Solver default_solver = solvers::Solver::dfpn;

// Compiled over the game's rules if they are built in, and otherwise type-erased.
std::unique_ptr<solvers::Search> make_search(const Game& game, const solvers::SearchOptions& options);

}  // namespace zermelo::catalog
