#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace zermelo::detail {

inline constexpr std::string_view white_space = " \t\r\n";
inline constexpr std::string_view move_separators = " ,\t\r\n";

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
bool is_digits(std::string_view text);
// Only those of ASCII count, since stored files may hold the others.
bool has_control_character(std::string_view text);

// Control characters can drive a terminal, or reorder the text around them. They are those of ASCII, C1, the
// separators of lines and paragraphs, and the bidirectional ones. These two make text safe to show.
//
// Writes each but the tab and the line feed as \u009b, which is also how JSON has it, and a stray byte as \x9b.
std::string printable(std::string_view text);
// Makes each of them, and each stray byte, a space.
std::string blank_controls(std::string_view text);

// Without byte-order marks, spaces that have no width, and the signs that ask for an emoji.
std::string without_invisibles(std::string_view text);

// The pieces between any of the `separators`, empty ones included.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

// A user's text for a message: in quotes, with control characters escaped, and cut if it is long.
std::string quote(std::string_view text);

// The first character of `text`, which in UTF-8 may be several bytes.
std::string_view first_character(std::string_view text);

// Reads a whole number from `least` to `most`, or throws an Error that calls it `what`.
std::uint64_t read_number(std::string_view text, std::string_view what, std::uint64_t least, std::uint64_t most);

// The index of `name` among `names`, whatever its case. Otherwise throws an Error that suggests the nearest.
std::size_t choose(std::string_view name, const std::vector<std::string>& names, std::string_view what);

// Throws Error unless `name` is a letter and then letters, digits, - and _. It is the name of a `what`.
void check_name(std::string_view name, std::string_view what);

// The `name` of each item.
template <class Items>
std::vector<std::string> names_of(const Items& items) {
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const auto& item : items) names.emplace_back(item.name);
    return names;
}

}  // namespace zermelo::detail
