#include "text/csv.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/replace.hpp>

#include "zermelo/detail/text.hpp"

namespace zermelo::api {
namespace {

// As in -1, +0.5 or -0,5.
bool is_number(std::string_view text) {
    std::string number(detail::trim(text));
    std::ranges::replace(number, ',', '.');
    return Json::parse(number.substr(number.starts_with('+') ? 1 : 0), nullptr, false).is_number();
}

}  // namespace

std::string csv_cell(std::string_view given) {
    // A table may have billions of these.
    const auto is_plain = [](char sign) { return sign >= '-' && sign <= 'z' && sign != ';'; };
    const auto is_inner = [&](char sign) { return is_plain(sign) || sign == ' '; };
    if (given.empty() ||
        (is_plain(given[0]) && given.substr(0, 1).find_first_of("=-@") != 0 && std::ranges::all_of(given, is_inner)))
        return std::string(given);
    // A cell in quotes may hold any line end.
    std::vector<std::string> pieces;
    for (const std::string_view piece : detail::split(given, "\r")) pieces.push_back(detail::printable(piece));
    std::string text = fmt::to_string(fmt::join(pieces, "\r"));
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    if (first != std::string::npos && text.find_first_of("=+-@") == first && !is_number(text)) text.insert(0, "'");
    // Some spreadsheets split at semicolons and tabs too.
    if (text.find_first_of(",\"\r\n;\t") == std::string::npos) return text;
    return fmt::format("\"{}\"", boost::replace_all_copy(text, "\"", "\"\""));
}

std::string csv_line(const std::vector<Json>& cells) {
    std::string line;
    for (const Json& cell : cells) line += (&cell == cells.data() ? "" : ",") + csv_cell(text_of(cell));
    return line + '\n';
}

}  // namespace zermelo::api
