#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "zermelo/outcome.hpp"

// Words beside a board, and on it.
namespace zermelo::games {

// The side to move, if the user has `claimed` it or the text says so, as in "O to move". Throws Error if they differ.
std::optional<Player> stated_side(std::string_view text, std::optional<Player> claimed);

// Whether `analyze` may put this word on a free cell.
bool is_note(std::string_view word);

// With a dot for each such word, if the text is a picture of an analysis.
std::string without_notes(std::string_view text);

}  // namespace zermelo::games
