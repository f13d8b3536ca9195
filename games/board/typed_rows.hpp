#pragma once

#include <span>

#include "board/typed_tokens.hpp"

// Which strips of a typed board are its rows, among its labels, rules and frames.
namespace zermelo::games::typed {

struct Rows {
    std::vector<Strip> rows;     // one for each of the board's, or one for all cells; without their labels
    std::vector<Token> heading;  // the columns' labels
    std::vector<Token> labels;   // before the rows
};

// Of the `page` that was made of `text`. Throws Error, which gives `example` as the empty board.
Rows rows_of(std::string_view text, const Page& page, std::span<const int> lengths, std::string_view example);

int value_of(const Token& number);

// Whether these are stones, and free cells that show their own numbers, from 0 or from 1.
bool number_themselves(std::span<const Token> cells);

[[noreturn]] void refuse_mark(std::string_view mark);

}  // namespace zermelo::games::typed
