#include "board/captions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>

#include "marks.hpp"
#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo::games {
namespace {

// All that a caption may consist of, beside the name of a side. "s" is what is left of "O's".
constexpr std::string_view turn_words = " move moves play plays go goes turn next current ";
constexpr std::string_view other_words =
    " it is s now the player who whose up active side with your to of for on and win wins draw draws ";

struct Caption {
    Player side;
    bool is_sure;  // or else it is part of a longer remark
};

// `words` are in lower case, with one space before and after each.
std::optional<Caption> caption_in(const std::string& words, const std::array<std::string, 2>& sides) {
    const auto has = [&](const std::string& phrase) { return words.find(' ' + phrase + ' ') != std::string::npos; };
    if (has(sides[0]) == has(sides[1])) return std::nullopt;
    const Player side = has(sides[0]) ? Player::x : Player::o;
    const std::string& mark = sides[index(side)];
    // "Turn: 2" may count the turns.
    if (detail::is_digits(mark) && !has("player") && !has("to")) return std::nullopt;
    bool speaks_of_turn = false;
    std::size_t first_remark = std::string::npos;
    for (const std::string_view word : detail::split(detail::trim(words), " ")) {
        const std::string spaced = fmt::format(" {} ", word);
        speaks_of_turn = speaks_of_turn || turn_words.find(spaced) != std::string::npos;
        if (word != mark && turn_words.find(spaced) == std::string::npos &&
            other_words.find(spaced) == std::string::npos)
            first_remark = std::min(first_remark, static_cast<std::size_t>(word.data() - words.data()));
    }
    if (first_remark == std::string::npos) return speaks_of_turn ? std::optional(Caption{side, true}) : std::nullopt;
    for (const char* phrase : {" to move", " is to move", " to play", " to go", " s turn"}) {
        const bool is_past = has("after") || has("last") || has("was") || has("previous");
        if (has(mark + phrase) && !is_past) return Caption{side, words.find(' ' + mark + phrase) < first_remark};
    }
    return std::nullopt;
}

// "Turn: O" is one clause, and "Puzzle 3: O to move" is also two.
std::optional<Caption> caption_of(std::string_view clause, const std::array<std::string, 2>& sides) {
    if (clause.size() < std::string_view("x turn").size()) return std::nullopt;
    std::string words = " ";
    for (const unsigned char byte : detail::lower_case(boost::replace_all_copy(std::string(clause), "’", " "))) {
        const char kept = std::isalnum(byte) != 0 || byte >= 0x80 ? static_cast<char>(byte) : ' ';
        if (kept != ' ' || words.back() != ' ') words += kept;
    }
    const std::optional<Caption> whole = caption_in(words.ends_with(' ') ? words : words + ' ', sides);
    const std::size_t cut = clause.find_first_of(":-!?");
    if (!whole || whole->is_sure || cut == std::string_view::npos) return whole;
    const std::optional<Caption> rest = caption_of(clause.substr(cut + 1, 200), sides);
    return rest && rest->is_sure ? rest : whole;
}

}  // namespace

std::array<std::string, 2> side_words(const PasteOptions& options) {
    return {options.marks.x.empty() ? "x" : detail::lower_case(options.marks.x),
            options.marks.o.empty() ? "o" : detail::lower_case(options.marks.o)};
}

std::optional<Player> stated_side(std::string_view text, std::string_view marks, const PasteOptions& options) {
    const std::array<std::string, 2> sides = side_words(options);
    std::optional<Player> claimed = options.to_move;

    std::string_view doubt;
    for (const std::string_view clause : detail::split(text, "\r\n.,;(")) {
        const std::optional<Caption> caption = caption_of(clause, sides);
        const bool names_other_side =
            !caption && !options.marks.x.empty() && detail::lower_case(clause).find(" to move") != std::string::npos;
        if (names_other_side || (caption && !caption->is_sure && caption->side == Player::o)) doubt = clause;
        if (!caption || !caption->is_sure) continue;
        if (claimed && claimed != caption->side)
            throw Error(
                fmt::format("the position says that {} is to move, not {}.", name(caption->side), name(*claimed)));
        claimed = caption->side;
    }
    if (claimed || doubt.empty() || std::ranges::count(marks, 'X') != std::ranges::count(marks, 'O')) return claimed;
    throw OptionNeeded(fmt::format("the remark {} may or may not give O the move. Add --to-move X or --to-move O.",
                                   detail::quote(detail::trim(doubt))));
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
