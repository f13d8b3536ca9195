#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "board/board_text.hpp"
#include "line/line_board.hpp"
#include "zermelo/detail/drawing.hpp"

namespace zermelo::games {

// The two ways to write a board's cells. Programs get a number, or a name where the board has no layout. People get a
// name wherever it can be typed as a move.
class CellNames {
public:
    explicit CellNames(const Board& board);

    const std::string& written(Cell cell) const { return written_[cell]; }
    const std::string& named(Cell cell) const;
    // Also with a name that cannot be typed.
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
bool moves_run_together(const LineBoard& board, const CellNames& names);
// Throws Error unless the move is open.
Move read_line_move(const LineBoard& board, const CellNames& names, const Marks& marks, std::string_view text);

WinningLine winning_line_of(const LineBoard& board, const CellNames& names, const std::vector<Line>& completed);
std::string draw_line_notes(const LineBoard& board, const Marks& marks, const Notes& notes);
Scene scene_of(const LineBoard& board, const Marks& marks, const std::vector<Move>& legal,
               const std::vector<Line>& completed);

// For any game that is played on `board`.
BoardFacts facts_of(const Board& board, bool gravity);

}  // namespace zermelo::games
