#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "zermelo/outcome.hpp"

// Boards as people type and paste them. docs/boards.md lists the forms.
namespace zermelo::games {

// 'X', 'O' or '.' for each cell of the rows that have these `lengths`. Throws Error unless there is just one way to
// read the text. Messages give `example` as the empty board.
std::string read_typed_board(std::string_view text, std::span<const int> lengths, std::string_view example);

// The side to move, if the user has `claimed` it or the text says so, as in "O to move". Throws Error if they differ.
std::optional<Player> stated_side(std::string_view text, std::optional<Player> claimed);

// With a dot for each word that `analyze` has put on a cell, if the text is its picture.
std::string without_notes(std::string_view text);

}  // namespace zermelo::games
