#pragma once

#include <map>
#include <random>

#include "search/solve.hpp"

namespace zermelo::test {

struct Value {
    Outcome outcome = Outcome::draw;
    int plies = 0;  // 0 in a draw

    bool wins(Player attacker, int within) const { return outcome == win_for(attacker) && plies <= within; }
    friend bool operator==(Value, Value) = default;
};

// Exact values by backing up every move. It asks no questions and uses no hook, so it shares no idea with the solvers.
class Oracle {
public:
    explicit Oracle(const Game& game) : game_(&game) {}

    Value value(const Position& position);

    // Fails the running test unless all that `result` claims is true, and its line keeps it to the end of the game.
    void expect_true(const Position& position, solvers::Goal goal, const solvers::Result& result);

private:
    void expect_line_keeps(Position position, const solvers::Result& result);

    const Game* game_;
    std::map<AnyKey, Value> values_;
};

// The positions of one random game, from the start to its end.
std::vector<Position> random_game(const Game& game, std::mt19937& random);

// Each position of a small game, once.
std::vector<Position> all_positions(const Game& game);

// The earliest position of a random game from which at most about `size` positions follow.
Position random_endgame(const Game& game, std::mt19937& random, std::size_t size);

}  // namespace zermelo::test
