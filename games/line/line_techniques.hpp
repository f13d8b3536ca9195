#pragma once

// The techniques of line games, and the measures of a line that several of them share. In each question the attacker
// tries to force a win, and the defender to prevent it. A move *succeeds* if it achieves that for its mover.

#include <algorithm>
#include <array>
#include <vector>

#include "zermelo/detail/named.hpp"

namespace zermelo::games {

inline constexpr std::array<Technique, 13> line_techniques{{
    {"threats", "takes a win, blocks a threat, sees a double threat; in misère, avoids a line",
     candidates_hook | play_candidate_hook},
    {"live-lines", "stops when no line that would give the attacker the game can be completed", candidates_hook},
    {"potential", "stops when the potential of the live lines is too low; not under gravity", candidates_hook},
    {"ordering", "orders moves by a network; under gravity and in misère, by the lines through them", candidates_hook},
    {"symmetry", "searches symmetric positions once, near the empty board", candidates_hook | search_key_hook},
    {"pairing", "stops when pairs of cells cover the live lines; not under gravity", candidates_hook},
    {"sequences", "sees a win by threats that each force a block; not in misère or under gravity", candidates_hook},
    {"zones", "tries only the replies that could disturb the opponent's sequence of threats", candidates_hook},
    {"follow-up", "stops when the defender can always play on top; only under gravity, not in misère or exact",
     candidates_hook},
    {"stealing", "knows that the second player cannot win from the empty board; normal rule, no gravity, not exact",
     framing_hook},
    {"parity", "asks only about the plies at which the attacker could win", framing_hook},
    {"passes",
     "on 100 cells or more, dfpn seeks wins by relevance zones and a network; not in misère or under gravity"},
    {"mirror", "in misère, stops when a side can answer each stone by its image; no gravity, not exact",
     candidates_hook},
}};

consteval unsigned line_technique(std::string_view name) { return detail::technique_bit(line_techniques, name); }

// A line that lacks n stones weighs 2^-n, in fixed point. It is rounded up, so that no open line weighs nothing.
using LineWeight = std::uint64_t;
inline constexpr int line_weight_bits = 24;
inline constexpr LineWeight whole_line = LineWeight{1} << line_weight_bits;

constexpr LineWeight weight_of_line(int needed) { return whole_line >> std::min(needed, line_weight_bits); }

// The most stones that a side can still place, if the players take turns for at most `plies`.
constexpr int stones_left(int plies, int free_cells, bool moves_first) {
    return (std::min(plies, free_cells) + (moves_first ? 1 : 0)) / 2;
}

}  // namespace zermelo::games
