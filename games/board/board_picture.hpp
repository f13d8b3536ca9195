#pragma once

#include <optional>
#include <string>

#include "board/board_text.hpp"

// Boards as lines of text, for people.
namespace zermelo::games {

// With `gravity`, a grid's columns are numbered and not lettered.
std::string draw_marks(const Board& board, const Marks& marks, bool gravity);

// The same, with a word for each cell.
std::string draw_words(const Board& board, const std::vector<std::string>& words, bool gravity);

// The marks of such a picture, if it stands anywhere in `text`, however that is spaced.
std::optional<Marks> read_picture(const Board& board, std::string_view text, bool gravity);

// The cells' numbers and names, and what lies across each glued edge.
std::string draw_labels(const Board& board, bool gravity);

}  // namespace zermelo::games
