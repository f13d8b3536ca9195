#pragma once

#include "line/line_notation.hpp"
#include "zermelo/detail/notation.hpp"

namespace zermelo::games {

// As Notation::respell: the other ways in which people write the moves of a line game.
SpelledMoves respell_line_moves(const LineBoard& board, const CellNames& names, std::span<const detail::MoveWord> words,
                                std::optional<std::string_view> notation);

}  // namespace zermelo::games
