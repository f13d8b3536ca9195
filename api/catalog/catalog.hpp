#pragma once

#include <memory>

#include "search/search.hpp"
#include "zermelo/detail/load_plugin.hpp"

// The one place where games and solvers meet.
namespace zermelo::catalog {

// The built-in games, those of the program's `own` classes, and those of the plugin files. A file counts once. Throws
// Error.
detail::Registry make_registry(const std::vector<std::string>& plugins = {},
                               std::span<const detail::PluginEntry> own = {});

// The fastest for a built-in game without cycles, and a guess for any other.
solvers::Solver default_solver(const Game& game);

// Compiled over the game's rules if they are built in, and otherwise type-erased.
std::unique_ptr<solvers::Search> make_search(const Game& game, solvers::SearchOptions options);

}  // namespace zermelo::catalog
