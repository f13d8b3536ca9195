#include "zermelo/detail/notation.hpp"

#include <fmt/format.h>

#include <set>

#include "zermelo/detail/move_list.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo {

Alphabet Alphabet::read(std::string_view text) {
    std::vector<std::string> marks;
    for (const std::string_view mark : detail::split(text, text.find(',') == std::string_view::npos ? " " : ","))
        marks.push_back(detail::without_invisibles(detail::trim(mark)));
    const bool is_two_or_three = marks.size() == 2 || marks.size() == 3;
    marks.resize(3);
    if (!is_two_or_three || marks[0].empty() || marks[1].empty() || std::set(marks.begin(), marks.end()).size() != 3) {
        throw Error(
            fmt::format("--marks {} should be two or three different marks: the first player's, the second's and a "
                        "free cell's, as in R,Y or 1,2,0.",
                        detail::quote(text)));
    }
    return {marks[0], marks[1], marks[2]};
}

Move Notation::read_move(const Position& position, std::string_view text) const {
    return detail::find_move(game_, position, text);
}

Retyped Notation::retype(std::string_view text, const PasteOptions& options) const {
    refuse_last_move(options);
    if (options.restyles_board())
        throw Error(game_.spec() + " is not played on a board of marks. Leave out --marks and --cell-order.");
    return {std::string(text), options.to_move};
}

SpelledMoves Notation::respell(const Position& /*position*/, std::span<const detail::MoveWord> words,
                               std::optional<std::string_view> notation) const {
    if (notation) throw Error(game_.spec() + " has only one notation for its moves. Leave out --notation.");
    SpelledMoves moves;
    for (const detail::MoveWord& word : words) moves.push_back({std::string(word.text), std::string(word.text)});
    return moves;
}

void refuse_last_move(const PasteOptions& options) {
    if (options.last_move)
        throw Error("in this game a position does not depend on the last move. Leave out --last-move.");
}

}  // namespace zermelo
