#pragma once

#include <span>
#include <string>
#include <string_view>

// Boards as people type and paste them. docs/games.md lists the forms.
namespace zermelo::games {

// 'X', 'O' or '.' for each cell of the rows that have these `lengths`. Throws Error unless there is just one way to
// read the text. Messages give `example` as the empty board.
std::string read_typed_board(std::string_view text, std::span<const int> lengths, std::string_view example);

}  // namespace zermelo::games
