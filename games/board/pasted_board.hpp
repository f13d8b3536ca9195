#pragma once

#include "board/board_text.hpp"
#include "board/typed_board.hpp"

// All that may be pasted for a position on a board: a picture of ours, a typed board, or the record of a game.
namespace zermelo::games {

// As Notation::retype. The position is as `write_marks` writes it.
Retyped retype_board(const Board& board, bool gravity, std::string_view text, const PasteOptions& options);

// With the marks in reading order, whatever order the options name. Throws Error, which may give `example`.
TypedBoard read_typed_grid(Rectangle grid, std::string_view text, const PasteOptions& options,
                           std::string_view example);

}  // namespace zermelo::games
