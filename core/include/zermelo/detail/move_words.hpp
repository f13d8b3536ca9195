#pragma once

#include <string>
#include <string_view>
#include <vector>

// The words of a list of moves, whatever the game.
namespace zermelo::detail {

struct MoveWord {
    std::string_view text;
    std::string_view gap;  // all that stands between it and the word before

    // The gap without its spaces.
    std::string punctuation() const;
};

// Between spaces and commas. Any other sign may be part of a move's name.
std::vector<MoveWord> plain_words(std::string_view text);

// Also without brackets, quotes, semicolons, arrows, and the numbers of the moves, as in "1. h8 i9 2. h9".
std::vector<MoveWord> loose_words(std::string_view text);

// As in 12 or -1.
bool is_integer(std::string_view text);

}  // namespace zermelo::detail
