#pragma once

#include <span>
#include <string>
#include <string_view>

#include "zermelo/detail/notation.hpp"

// Boards as people type and paste them. docs/games.md lists the forms.
namespace zermelo::games {

struct TypedBoard {
    std::string marks;  // 'X', 'O' or '.' for each cell, in the order of the text
    bool has_assumed_digits = false;
    // What its labels say about moves.
    bool numbers_cells_from_1 = false;
    bool numbers_columns_from_0 = false;
    bool numbers_rows_downward = false;
};

// Its rows have these `lengths`. Throws Error unless there is just one way to read the text. Messages give `example` as
// the empty board.
TypedBoard read_typed_board(std::string_view text, const Alphabet& alphabet, std::span<const int> lengths,
                            std::string_view example);

}  // namespace zermelo::games
