#include "batch/fields.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/token_functions.hpp>

#include "zermelo/detail/position_input.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::detail {
namespace {

bool has_odd_quotes(std::string_view text) { return std::ranges::count(text, '"') % 2 != 0; }

// Quotes that do not enclose the whole field are part of its text, as in ["X", "O"].
std::string unquoted(std::string_view field) {
    const std::string_view bare = trim(field);
    if (bare.size() < 2 || bare.front() != '"' || bare.back() != '"') return std::string(field);
    const std::string inside(bare.substr(1, bare.size() - 2));
    const bool is_one_text = boost::replace_all_copy(inside, "\"\"", "").find('"') == std::string::npos;
    return is_one_text ? boost::replace_all_copy(inside, "\"\"", "\"") : std::string(field);
}

}  // namespace

// Boost finds where each field ends. Its own copy of the field is not used, since that lacks the doubled quotes.
std::vector<std::string> fields_of(std::string_view line, char separator) {
    if (separator == '\n') return {unquoted(line)};
    boost::escaped_list_separator<char> pass_field("", {separator}, has_odd_quotes(line) ? "" : "\"");
    std::vector<std::string> fields;
    std::string copy;
    for (const char *first = line.data(), *next = first; pass_field(next, line.data() + line.size(), copy);
         first = next) {
        std::string_view field(first, next);
        if (field.ends_with(separator)) field.remove_suffix(1);
        if (separator != ' ' || !field.empty()) fields.push_back(unquoted(field));
    }
    // " 1" is no moves and a score, as Pons writes the empty board.
    if (separator == ' ' && line.starts_with(' ') && fields.size() == 1 && fields[0].size() < 3)
        fields.emplace(fields.begin());
    return fields;
}

bool opens_field(std::string_view line) {
    if (!has_odd_quotes(line) || is_skipped(line)) return false;
    const std::vector<std::string_view> pieces = split(line, ",;\t");
    return std::ranges::any_of(pieces, [](std::string_view piece) { return piece.starts_with('"'); });
}

bool closes_field(std::string_view line) {
    const std::vector<std::string_view> pieces = split(line, ",;\t");
    const auto first = std::ranges::find_if(pieces, has_odd_quotes);
    return first != pieces.end() && first->ends_with('"') && has_odd_quotes(line);
}

bool is_skipped(std::string_view line) {
    const std::size_t first = line.find_first_not_of(" \t\"");
    // A line that was cut may go on after its blanks.
    if (line.find_first_not_of(",; \t\"") == line.npos) return line.size() <= most_position_bytes;
    return line[first] == '#' || (line.starts_with("sep=") && line.size() == 5);
}

}  // namespace zermelo::detail
