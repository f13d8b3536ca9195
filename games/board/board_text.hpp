#pragma once

#include <optional>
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

// A board that is one rectangle, with its cells in reading order.
struct Rectangle {
    int width;
    int height;

    Cell cell_at(int row, int column) const { return row * width + column; }
};

std::optional<Rectangle> rectangle_of(const Board& board);

// Nothing unless `text` is just what `write_marks` writes.
std::optional<Marks> plain_marks(const Board& board, std::string_view text);
// Rows are joined by "/", and layers by "//".
std::string write_marks(const Board& board, const Marks& marks);

}  // namespace zermelo::games
