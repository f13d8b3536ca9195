#pragma once

#include <string>

#include "cli/command.hpp"
#include "search/solve.hpp"

// A position's result, as JSON and in words.
namespace zermelo::cli {

struct Solution {
    const Game& game;
    const Position& position;
    const solvers::SearchOptions& options;
    solvers::Result result;
    std::uint64_t nodes;
    double seconds;

    bool has_whole_line() const;
};

// --goal, with this default.
Option goal_option(solvers::Goal fallback);

// The fields result, possible and plies.
Json json_of(const solvers::Proved& proved);
Json to_json(const Solution& solution);

// Sentences.
std::string say_finished(const Game& game, const Position& position);
std::string say_proved(const solvers::Proved& proved, Player mover);
std::string say(const Solution& solution);
// A line.
std::string say_effort(const Solution& solution);

}  // namespace zermelo::cli
