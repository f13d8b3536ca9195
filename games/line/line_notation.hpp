#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "board/board_text.hpp"
#include "line/line_board.hpp"
#include "zermelo/detail/drawing.hpp"

namespace zermelo::games {

// How people write a board's cells: by number, or by name where numbers would mean nothing to them.
class CellNames {
public:
    explicit CellNames(const Board& board);

    const std::string& written(Cell cell) const { return written_[cell]; }
    // With its other name, if it has one.
    std::string described(Cell cell) const;
    // A name comes before a number. Throws Error.
    Cell read(std::string_view text) const;
    // Whether each digit of a run can be taken for a cell.
    bool run_together() const;

private:
    std::vector<std::string> names_;
    std::vector<std::string> written_;
};

// The moves of a line game as text. None of it is hot, so it works on marks and not on bitboards.
std::string write_line_move(const LineBoard& board, const CellNames& names, Move move);
// Throws Error unless the move is open.
Move read_line_move(const LineBoard& board, const CellNames& names, const Marks& marks, std::string_view text);

std::string draw_line_notes(const LineBoard& board, const Marks& marks, const Notes& notes);
Scene scene_of(const LineBoard& board, const Marks& marks, const std::vector<Move>& legal,
               const std::vector<Line>& completed);

// For any game that is played on `board`.
BoardFacts facts_of(const Board& board, bool gravity);

}  // namespace zermelo::games
