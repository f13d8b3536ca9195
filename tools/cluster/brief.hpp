#pragma once

#include "cli/command.hpp"
#include "cluster/job_text.hpp"

// What a driver tells each worker about its search.
namespace zermelo::cluster {

// `options` are the driver's own reading of the call, with their guidance.
Json write_brief(const cli::Invocation& call, const detail::Recipe& recipe, const Game& game,
                 const solvers::SearchOptions& options);

// Those that a worker is to search with. Throws Error if the driver is of another version.
cli::Arguments read_options(const Json& brief);

// Throws Error if the driver has other plugins or other weights than these.
void compare_inputs(const Json& brief, const detail::Recipe& recipe, const Game& game,
                    const solvers::SearchOptions& options);

}  // namespace zermelo::cluster
