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
// To follow the name of a file that a search went on from.
std::string say_earlier_work(std::uint64_t nodes);
// All that `solve` prints of one position.
std::string to_page(const Solution& solution);
// For the progress line.
std::string describe_progress(const solvers::Proved& proved, const solvers::SearchStatus& status);

}  // namespace zermelo::cli
