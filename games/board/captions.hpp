#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "zermelo/detail/notation.hpp"

// Words beside a board, and on it.
namespace zermelo::games {

// What a pasted text calls X and O, in lower case.
std::array<std::string, 2> side_words(const PasteOptions& options);

// The side to move on the board `marks`, if the user has claimed it or its `text` says so, as in "O to move". Throws
// Error if they differ, or if the text may or may not say so and it matters.
std::optional<Player> stated_side(std::string_view text, std::string_view marks, const PasteOptions& options);

// Whether `analyze` may put this word on a free cell.
bool is_note(std::string_view word);

// With a dot for each such word, if the text is a picture of an analysis.
std::string without_notes(std::string_view text);

}  // namespace zermelo::games
