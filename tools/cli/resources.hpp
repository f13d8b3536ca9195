#pragma once

#include "cli/command.hpp"
#include "search/search.hpp"

// The options that say what a command may spend, and on which solver.
namespace zermelo::cli {

Option memory_option();
Option time_limit_option();
// --memory, --time-limit and --node-limit.
Options limit_options();
std::size_t read_memory_cap(const Arguments& arguments);
// What the cap leaves for searching and counting. `game` was read under the same cap.
std::size_t read_memory(const Arguments& arguments, const Game& game);
solvers::Limits read_limits(const Arguments& arguments);

// --solver, --threads and --without.
Options solver_options();
int read_threads(const Arguments& arguments);
solvers::SearchOptions read_search_options(const Arguments& arguments, const detail::Registry& registry,
                                           const Game& game);
inline solvers::SearchOptions read_search_options(const Invocation& call, const Game& game) {
    return read_search_options(call.arguments, call.registry, game);
}

// A sentence: why the work stopped, and what would let it go on.
std::string explain(solvers::Stop stop);

}  // namespace zermelo::cli
