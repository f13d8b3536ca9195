#pragma once

#include "board/board_text.hpp"
#include "zermelo/detail/notation.hpp"

namespace zermelo::games {

// Nothing unless the text begins as an SGF file does, or as Piskvork's .psq. Black is X. Throws Error.
std::optional<Retyped> read_game_record(const Board& board, std::string_view text, const PasteOptions& options);

}  // namespace zermelo::games
