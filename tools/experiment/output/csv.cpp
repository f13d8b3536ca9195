#include <fmt/format.h>

#include <algorithm>

#include "output/formats.hpp"
#include "row.hpp"
#include "text/csv.hpp"

namespace zermelo::experiment {
namespace {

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

std::string csv_of(const Experiment& experiment, const std::vector<Json>& rows) {
    const FieldNames columns = csv_columns(rows);
    std::string text = api::csv_line({columns.begin(), columns.end()});
    for (const Json& row : rows) {
        const Command& command = *run_of(experiment, row).command;
        std::vector<Json> cells;
        for (const std::string& column : columns) cells.push_back(field_of(row, shown_field(command, column)));
        text += api::csv_line(cells);
    }
    return text;
}

}  // namespace zermelo::experiment
