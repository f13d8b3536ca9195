#pragma once

#include <random>

#include "look/evaluator.hpp"

// The search of a classic game program, for positions that are too hard to solve. It looks a fixed number of plies
// ahead by principal variation search, and scores the positions there by a heuristic evaluation. Moves are ordered by
// the last iteration's best move and by the history heuristic.
namespace zermelo::solvers {

// What a search to a fixed depth makes of a position.
struct Outlook {
    Move move = 0;
    int depth = 0;  // in plies, of the deepest search that was finished
    int score = 0;  // for the mover; an estimate unless there is an outcome
    // Set only if all lines that matter were followed to the end of the game, so that it rests on no evaluation.
    std::optional<Outcome> outcome = std::nullopt;
};

// Iterative-deepening alpha-beta on an evaluation, until the budget is spent, `most_depth` is reached or the outcome is
// seen. It always gives a move. `random` chooses among those that look alike.
Outlook look_ahead(const Game& game, const Position& position, Evaluator& evaluator, int most_depth, Budget& budget,
                   std::mt19937_64& random);

}  // namespace zermelo::solvers
