#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "zermelo/outcome.hpp"

// What all games of placing X and O share in reading a position.
namespace zermelo::games {

constexpr char empty_mark = '.';

constexpr char mark_of(Player player) { return player == Player::x ? 'X' : 'O'; }

// Reads `count` marks as 'X', 'O' and '.', in either case and with any spaces between. An Error calls them `what`.
std::string read_mark_run(std::string_view text, std::size_t count, std::string_view what);

// The side to move when the players have taken turns to place `marks`; `claimed` settles equal counts. Throws Error if
// the counts cannot arise, or contradict the claim.
Player side_to_move(std::string_view marks, std::optional<Player> claimed);

// Throws the Error for a position that play cannot reach.
[[noreturn]] void refuse_position(std::string_view cause);

}  // namespace zermelo::games
