#include "board/captions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "marks.hpp"
#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo::games {
namespace {

// A clause names one side, and speaks of the turn that is to come.
std::optional<Player> side_named_in(std::string_view clause) {
    if (clause.size() < std::string_view("x turn").size()) return std::nullopt;
    std::string words = ' ' + detail::lower_case(clause) + ' ';
    const bool has_number = words.find_first_of("0123456789") != std::string::npos;
    std::ranges::replace_if(
        words, [](char byte) { return byte < 'a' || byte > 'z'; }, ' ');
    const auto has = [&](std::initializer_list<std::string_view> phrases) {
        return std::ranges::any_of(phrases,
                                   [&](std::string_view phrase) { return words.find(phrase) != std::string::npos; });
    };
    if (has({" x "}) == has({" o "})) return std::nullopt;
    const bool is_past =
        has_number || has({" after ", " last ", " best ", " was ", " previous ", " first ", " estimate "});
    const bool is_to_come = has({" to move ", " to play ", " to go "}) ||
                            (!is_past && has({" move ", " moves ", " turn ", " next ", " current "}));
    return is_to_come ? std::optional(has({" x "}) ? Player::x : Player::o) : std::nullopt;
}

}  // namespace

std::optional<Player> stated_side(std::string_view text, std::optional<Player> claimed) {
    for (const std::string_view clause : detail::split(text, "\r\n.,;(")) {
        const std::optional<Player> side = side_named_in(clause);
        if (side && claimed && claimed != side) {
            throw Error(fmt::format("the position says that {} is to move, not {}.", name(*side), name(*claimed)));
        }
        if (side) claimed = side;
    }
    return claimed;
}

bool is_note(std::string_view word) {
    if (word.ends_with('*')) word.remove_suffix(1);
    if (word.starts_with('W') || word.starts_with('L')) return word.size() == 1 || detail::is_digits(word.substr(1));
    return word == "?" || word == "D" || word == "N";
}

std::string without_notes(std::string_view text) {
    std::string plain(text);
    bool is_picture = text.find("N does not win") != std::string_view::npos;
    for (const std::string_view word : detail::split(text, detail::white_space)) {
        if (!is_note(word)) continue;
        is_picture = is_picture || word.ends_with('*') || word == "?";
        const auto place = plain.begin() + (word.data() - text.data());
        *place = empty_mark;
        std::fill_n(place + 1, word.size() - 1, ' ');
    }
    return is_picture ? plain : std::string(text);
}

}  // namespace zermelo::games
