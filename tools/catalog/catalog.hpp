#pragma once

#include <memory>

#include "search/search.hpp"
#include "zermelo/detail/registry.hpp"

// The one place where games and solvers meet.
namespace zermelo::catalog {

inline constexpr int most_threads = 1024;

// The built-in games, and those of the given plugin files. A file counts once. Throws Error.
detail::Registry make_registry(const std::vector<std::string>& plugins = {});

// The fastest solver for the game, on all cores, and without the named techniques. Throws Error.
solvers::SearchOptions search_options(const detail::Registry& registry, const Game& game,
                                      const std::vector<std::string>& without);

// Compiled over the game's rules if they are built in, and otherwise type-erased.
std::unique_ptr<solvers::Search> make_search(const Game& game, const solvers::SearchOptions& options);

}  // namespace zermelo::catalog
