#pragma once

#include <array>

namespace zermelo::games {

// What a move scores under gravity, where the highest score is tried first. The winning cells are the mover's, after
// the move. No weight can change an answer.
struct GravityWeights {
    int per_win;
    int per_playable_win;               // it will be blocked
    int per_uncovered_win;              // more, if the move itself makes it playable
    int per_kept_win;                   // on a cell that the mover gets if the columns fill up in turn
    std::array<int, 2> for_upper_cell;  // to the defender and to the attacker
    // An open line through the cell, by its other free cells: 0, 1, 2 and more.
    std::array<int, 4> per_own_line;
    std::array<int, 4> per_blocked_line;
};

// Fitted together, and so not to be read one by one. zermelo-tune fits them anew, and prints this initialiser.
inline constexpr GravityWeights fitted_weights{134, -12, -28, 113, {13, 33}, {0, 0, 15, 1}, {0, 7, 10, 6}};

}  // namespace zermelo::games
