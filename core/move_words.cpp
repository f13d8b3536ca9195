#include "zermelo/detail/move_words.hpp"

#include <algorithm>
#include <cctype>
#include <optional>

#include "zermelo/detail/text.hpp"

namespace zermelo::detail {
namespace {

// `gap_at` gives the length of the separator that a text begins with, or 0.
std::vector<MoveWord> words_between(std::string_view text, const auto& gap_at) {
    std::vector<MoveWord> words;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t gap = at;
        for (std::size_t length = 0; at < text.size() && (length = gap_at(text.substr(at))) != 0;) at += length;
        const std::size_t first = at;
        while (at < text.size() && gap_at(text.substr(at)) == 0) ++at;
        if (at > first) words.push_back({text.substr(first, at - first), text.substr(gap, first - gap)});
    }
    return words;
}

std::size_t plain_gap_at(std::string_view text) { return move_separators.find(text[0]) != text.npos ? 1 : 0; }

std::size_t loose_gap_at(std::string_view text) {
    for (const std::string_view sign : {"->", "→", "- ", "“", "”", "‘", "’", "\u00A0", "\uFEFF"}) {
        if (text.starts_with(sign)) return sign.size();
    }
    return std::string_view("[](){}\"'`;|>").find(text[0]) != text.npos ? 1 : plain_gap_at(text);
}

struct MoveNumber {
    int number;
    std::string_view rest;  // of the word
};

// As in "12.", "12:", "12)" or "12.h8". `after` is the text that follows the word.
std::optional<MoveNumber> move_number_in(std::string_view word, std::string_view after) {
    const std::size_t digits = std::min(word.find_first_not_of("0123456789"), word.size());
    const std::size_t end = digits + (word.find_first_of(".:") == digits ? 1 : 0);
    const std::string_view rest = word.substr(end);
    const bool is_marked = end > digits || (rest.empty() && after.starts_with(')'));
    if (digits == 0 || digits > 3 || !is_marked) return std::nullopt;
    if (!rest.empty() && std::isalpha(static_cast<unsigned char>(rest[0])) == 0) return std::nullopt;
    return MoveNumber{std::stoi(std::string(word.substr(0, digits))), rest};
}

// Numbers are dropped only if the list begins with one, they count up, and each has a move after it.
std::vector<MoveWord> without_move_numbers(const std::vector<MoveWord>& words, std::string_view text) {
    std::vector<MoveWord> moves;
    std::optional<int> last;
    bool lacks_move = false;
    std::ptrdiff_t depth = 0;  // in round brackets
    for (const MoveWord& word : words) {
        depth =
            std::max<std::ptrdiff_t>(depth - std::ranges::count(word.gap, ')'), 0) + std::ranges::count(word.gap, '(');
        const std::string_view after = text.substr(word.text.data() + word.text.size() - text.data());
        const std::optional<MoveNumber> found = move_number_in(word.text, depth == 0 ? after : "");
        if (found ? lacks_move || (last && found->number != *last + 1) : !last) return words;
        if (found) last = found->number;
        lacks_move = found && found->rest.empty();
        if (!lacks_move) moves.push_back({found ? found->rest : word.text, word.gap});
    }
    return lacks_move ? words : moves;
}

}  // namespace

std::string MoveWord::punctuation() const {
    std::string signs(gap);
    std::erase(signs, ' ');
    return signs;
}

std::vector<MoveWord> plain_words(std::string_view text) { return words_between(text, plain_gap_at); }

std::vector<MoveWord> loose_words(std::string_view text) {
    return without_move_numbers(words_between(text, loose_gap_at), text);
}

bool is_integer(std::string_view text) { return is_digits(text.substr(text.starts_with('-') ? 1 : 0)); }

}  // namespace zermelo::detail
