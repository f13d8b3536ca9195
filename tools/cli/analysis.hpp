#pragma once

#include "cli/solution.hpp"
#include "look/analysis.hpp"
#include "look/evaluator.hpp"

// Every move's value, as `analyze` and the explorer report it.
namespace zermelo::cli {

// What the evaluation makes of a move, for the side that plays it. Empty if the game has none, or the move is not open.
std::optional<int> estimate_of(const Game& game, const Position& position, const solvers::MoveValue& value,
                               solvers::Evaluator& evaluator);

// As the mover sees it: "W3", "D", "L4", "N" if it is only proved not to win, or "?".
std::string note_of(const solvers::Proved& proved, Player mover);
// The same in words: "wins in 3 plies".
std::string say_value(const solvers::Proved& proved, Player mover);

// The field `moves`.
Json json_of(const Game& game, const Position& position, const solvers::Analysis& analysis,
             solvers::Evaluator& evaluator);

}  // namespace zermelo::cli
