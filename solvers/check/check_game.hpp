#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "search/budget.hpp"
#include "zermelo/detail/game.hpp"

// Tests a game, usually a plugin, against the contract that the solvers rely on: keys tell positions apart,
// texts read back, and the declarations and the hooks tell the truth. Each fault comes with the moves that lead to it.
namespace zermelo::solvers {

// A breach of the contract of Rules or of a hook.
struct Fault {
    // One of key, endless, no-move, position-text, move-text, picture, draw, score, symmetry, rank and hook.
    std::string_view kind;
    std::string message;
    std::vector<Move> moves;                                      // from the start to where it shows
    std::optional<std::vector<Move>> other_moves = std::nullopt;  // to a second position, if it takes two
};

struct GameCheck {
    std::size_t positions = 0;
    bool is_complete = false;  // they are all that follow from the start
    std::size_t valued = 0;    // unfinished positions with a known value, on which the hooks were tried
    std::vector<Fault> faults;
    std::vector<Move> cycle;  // the shortest play that returns to a position, if any does
};

// Examines the `nearest` positions to `start`, and if there are more, half as many again from random games that are the
// same on every run. Gives the fault with the shortest move list of each kind, and of each technique. If the budget
// runs out, it gives what it has found. Throws Error if the game does. Symmetries and ranks are checked only
// `with_classes`, since the groups of built-in games may be large.
GameCheck check_game(const Game& game, const Position& start, std::size_t nearest, Budget& budget,
                     bool with_classes = false);

}  // namespace zermelo::solvers
