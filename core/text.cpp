#include "zermelo/detail/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>
#include <boost/locale/utf.hpp>
#include <cctype>
#include <charconv>
#include <numeric>

#include "zermelo/error.hpp"

namespace zermelo::detail {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

bool is_control(char32_t code) {
    const auto within = [code](char32_t first, char32_t last) { return first <= code && code <= last; };
    return code < 0x20 || within(0x7F, 0x9F) || code == 0x61C || within(0x200E, 0x200F) || within(0x2028, 0x202E) ||
           within(0x2066, 0x2069);
}

// `replace` is given a control character, or a byte that is no part of any character.
template <class Replace>
std::string replace_controls(std::string_view text, Replace replace) {
    namespace utf = boost::locale::utf;
    std::string result;
    const char* copied = text.data();
    const char* const end = text.data() + text.size();
    for (const char* next = copied; next != end;) {
        if (*next >= ' ' && *next <= '~') {
            ++next;
            continue;
        }
        const char* const first = next;
        const utf::code_point code = utf::utf_traits<char>::decode(next, end);
        const bool is_stray = code == utf::illegal || code == utf::incomplete;
        if (!is_stray && !is_control(code)) continue;
        result.append(copied, first).append(replace(is_stray ? static_cast<unsigned char>(*first) : code, is_stray));
        if (is_stray) next = first + 1;
        copied = next;
    }
    return result.append(copied, end);
}

}  // namespace

std::string_view trim(std::string_view text) {
    const std::size_t first = text.find_first_not_of(white_space);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(white_space) + 1 - first);
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return lower;
}

bool is_digits(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

bool has_control_character(std::string_view text) {
    return std::ranges::any_of(text, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; });
}

std::string printable(std::string_view text) {
    return replace_controls(text, [](std::uint32_t code, bool is_stray) {
        if (code == '\t' || code == '\n') return std::string{static_cast<char>(code)};
        return is_stray ? fmt::format("\\x{:02x}", code) : fmt::format("\\u{:04x}", code);
    });
}

std::string blank_controls(std::string_view text) {
    return replace_controls(text, [](std::uint32_t /*code*/, bool /*is_stray*/) { return " "; });
}

std::string without_invisibles(std::string_view text) {
    std::string visible(text);
    for (const char* invisible : {"\uFEFF", "\u200B", "\uFE0F", "\u20E3"}) boost::erase_all(visible, invisible);
    return visible;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    while (true) {
        const std::size_t end = text.find_first_of(separators);
        pieces.push_back(text.substr(0, end));
        if (end == std::string_view::npos) return pieces;
        text.remove_prefix(end + 1);
    }
}

std::string quote(std::string_view text) {
    constexpr std::size_t longest = 200;
    return fmt::format("{:?}{}", text.substr(0, longest), text.size() > longest ? "..." : "");
}

std::string_view first_character(std::string_view text) {
    std::size_t length = 1;
    while (length < text.size() && (text[length] & 0xC0) == 0x80) ++length;
    return text.substr(0, length);
}

std::uint64_t read_number(std::string_view text, std::string_view what, std::uint64_t least, std::uint64_t most) {
    std::uint64_t number = 0;
    std::string_view fault;
    if (!is_digits(text)) {
        fault = text.starts_with('-') && is_digits(text.substr(1)) ? "negative" : "not a whole number";
    } else if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc{} || number > most) {
        fault = "too large";
    } else if (number < least) {
        fault = "too small";
    } else {
        return number;
    }
    throw Error(fmt::format("{}: {} is {}. Give a number from {} to {}.", what, quote(text), fault, least, most));
}

std::size_t choose(std::string_view name, const std::vector<std::string>& names, std::string_view what) {
    const std::string wanted = lower_case(name);
    std::size_t nearest = 0;
    std::size_t least = std::string::npos;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::string known = lower_case(names[i]);
        if (known == wanted) return i;
        // An abbreviation is nearer than its length suggests.
        const std::size_t distance = wanted.size() > 2 && known.starts_with(wanted) ? 1 : edit_distance(wanted, known);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    if (names.empty()) throw Error(fmt::format("unknown {} {}. There are none.", what, quote(name)));
    const bool is_near = least <= (wanted.size() + 1) / 2 && least < wanted.size();
    throw Error(fmt::format("unknown {} {}.{} Choose from: {}.", what, quote(name),
                            is_near ? fmt::format(" Did you mean {}?", quote(names[nearest])) : "",
                            fmt::join(names, ", ")));
}

void check_name(std::string_view name, std::string_view what) {
    const auto is_allowed = [](unsigned char byte) { return std::isalnum(byte) != 0 || byte == '-' || byte == '_'; };
    if (name.empty() || !std::ranges::all_of(name, is_allowed) || std::isalpha(name.front()) == 0) {
        throw Error(fmt::format("{} cannot name a {}. Begin with a letter, and use only letters, digits, - and _.",
                                quote(name), what));
    }
}

}  // namespace zermelo::detail
