#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "output/formats.hpp"
#include "row.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::experiment {
namespace {

std::string csv_cell(const Json& value) {
    // A cell in quotes may hold any line end.
    const std::string given = text_of(value);
    std::vector<std::string> pieces;
    for (const std::string_view piece : detail::split(given, "\r")) pieces.push_back(detail::printable(piece));
    std::string text = fmt::to_string(fmt::join(pieces, "\r"));
    // A spreadsheet would take it for a formula.
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    if (!value.is_number() && first != std::string::npos && text.find_first_of("=+-@") == first) text.insert(0, "'");
    // Some spreadsheets split at semicolons and tabs too.
    if (text.find_first_of(",\"\r\n;\t") == std::string::npos) return text;
    return fmt::format("\"{}\"", boost::replace_all_copy(text, "\"", "\"\""));
}

// A field that only later rows have goes after the one that it follows there.
FieldNames csv_columns(const std::vector<Json>& rows) {
    FieldNames columns{"run"};
    for (const Json& row : rows) {
        auto next = columns.begin();
        const auto add = [&](const std::string& name) {
            const auto found = std::ranges::find(columns, name);
            next = std::next(found != columns.end() ? found : columns.insert(next, name));
        };
        for (const auto& field : row.items()) {
            const std::string& name = field.key();
            if (name == "options" || name == "format" || name == "provenance") continue;
            if (!field.value().is_object()) {
                add(name);
                continue;
            }
            for (const auto& inner : field.value().items()) add(fmt::format("{}.{}", name, inner.key()));
        }
    }
    return columns;
}

}  // namespace

std::string csv_of(const std::vector<Json>& rows) {
    const FieldNames columns = csv_columns(rows);
    std::string text;
    const auto add_line = [&](const auto& value_of) {
        std::vector<std::string> cells;
        for (const std::string& column : columns) cells.push_back(csv_cell(value_of(column)));
        text += fmt::format("{}\n", fmt::join(cells, ","));
    };
    add_line([](const std::string& column) { return Json(column); });
    for (const Json& row : rows) add_line([&](const std::string& column) { return field_of(row, column); });
    return text;
}

}  // namespace zermelo::experiment
