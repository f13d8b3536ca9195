#pragma once

#include <memory>

#include "search/search.hpp"
#include "zermelo/detail/registry.hpp"

// The one place where games and solvers meet.
namespace zermelo::catalog {

detail::Registry built_in_games();

// The fastest for the game: see docs/performance.md.
solvers::Solver default_solver(const Game& game);

// Compiled over the game's rules if they are built in, and otherwise type-erased.
std::unique_ptr<solvers::Search> make_search(const Game& game, const solvers::SearchOptions& options);

}  // namespace zermelo::catalog
