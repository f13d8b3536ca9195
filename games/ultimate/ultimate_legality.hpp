#pragma once

#include "ultimate/ultimate_rules.hpp"

// Refuses Ultimate positions that play cannot reach. Each test is a necessary condition; together they do not
// amount to a search for a game that leads there.
namespace zermelo::games {

constexpr char letter_of(int place) { return static_cast<char>('a' + place); }

// Throws Error unless play can give board `board` these stones and this owner.
void check_small_board(const UltimateRules& rules, int board, SmallBoard small);

// Throws Error. The small boards must have passed their own check.
void check_history(const UltimateRules& rules, const UltimateState& state);

}  // namespace zermelo::games
