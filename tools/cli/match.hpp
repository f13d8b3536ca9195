#pragma once

#include "cli/command.hpp"
#include "look/engine.hpp"

namespace zermelo::cli {

using solvers::style_named;

// The engine of `play`, by its options. Without a limit of its own, it gets `seconds` for a move. Engines in different
// places of a match draw different random numbers.
solvers::Engine read_engine(const Arguments& arguments, solvers::Search& search, std::optional<double> seconds,
                            std::uint64_t place = 0);

// Plays the games of --match from `start`, and reports each and then the score.
ExitCode play_match(const Invocation& call, solvers::Search& search, const Position& start);

}  // namespace zermelo::cli
