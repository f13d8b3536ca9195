#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "zermelo/topology.hpp"

// A board's marks as one line of text.
namespace zermelo::games {

// 'X', 'O' or '.' for each cell.
using Marks = std::string;

// Some cells that are drawn side by side.
struct Row {
    Cell first = 0;
    int cells = 0;
};

// The rows of each layer. A board without a picture is one row.
std::vector<std::vector<Row>> layers_of(const Board& board);

// Reads what `write_marks` writes, what `draw_marks` draws with this `gravity`, and what people type. Throws Error.
Marks read_marks(const Board& board, std::string_view text, bool gravity);
// Rows are joined by "/", and layers by "//".
std::string write_marks(const Board& board, const Marks& marks);

}  // namespace zermelo::games
