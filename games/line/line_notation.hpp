#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "line/line_board.hpp"
#include "zermelo/outcome.hpp"

// Text in and out for line games. None of it is hot, so it works on marks and not on bitboards.
namespace zermelo::games {

// 'X', 'O' or '.' for each cell.
using Marks = std::string;

struct MarkedPosition {
    Marks marks;
    Player to_move = Player::x;
};

// Reads rows joined by "/" or by line ends. Throws Error, also for a position that cannot arise in play.
MarkedPosition read_marks(const LineBoard& board, std::string_view text, std::optional<Player> to_move);
std::string write_marks(const LineBoard& board, const Marks& marks);

// Reads a free cell's number or name. Throws Error.
Cell read_free_cell(const LineBoard& board, const Marks& marks, std::string_view text);

std::string draw_marks(const LineBoard& board, const Marks& marks);
std::string draw_cell_numbers(const LineBoard& board);

std::vector<Line> completed_lines(const LineBoard& board, const Marks& marks, Player player);

}  // namespace zermelo::games
