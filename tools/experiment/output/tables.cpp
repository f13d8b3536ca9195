#include "output/tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <span>

#include "comparison.hpp"
#include "output/cells.hpp"
#include "row.hpp"
#include "views.hpp"

namespace zermelo::experiment {
namespace {

std::string pivot_cell(const std::vector<const Json*>& rows, const FieldNames& fields) {
    std::vector<std::string> entries;
    for (const Json* row : rows) {
        std::vector<std::string> values;
        for (const std::string& field : fields) {
            const bool is_checked = field == "result" && !is_unknown(*row) && field_of(*row, "proof_valid") == true;
            values.push_back(cell_text(*row, field) + (is_checked ? "†" : ""));
        }
        std::erase(values, "");
        entries.push_back(fmt::format("{}", fmt::join(values, ", ")));
    }
    return fmt::format("{}", fmt::join(entries, " / "));
}

// A field that has no mean is listed.
std::string cell_of_means(const std::vector<const Json*>& rows, const FieldNames& fields) {
    std::vector<std::string> values;
    for (const std::string& field : fields)
        values.push_back(mean_text(rows, field).value_or(pivot_cell(rows, {field})));
    return fmt::format("{}", fmt::join(values, ", "));
}

Table pivot_table(const Pivot& pivot, const Group& part) {
    std::vector<std::string> settings;
    for (const std::string& field : pivot.split)
        settings.push_back(fmt::format("{} = {}", field, label_text(*part.rows.front(), {field})));
    Table table{pivot.title.empty() ? fmt::format("{}", fmt::join(pivot.value, ", ")) : pivot.title,
                fmt::format("{}", fmt::join(settings, ", "))};

    table.header = pivot.rows;
    table.header.back() += fmt::format(" \\ {}", fmt::join(pivot.columns, ", "));
    std::map<std::string, std::size_t> places;
    for (const Group& column : group_by(part.rows, pivot.columns)) {
        places[column.label] = table.header.size();
        table.header.push_back(column.label);
    }
    for (const Group& line : group_by(part.rows, pivot.rows)) {
        std::vector<std::string>& cells = table.rows.emplace_back(table.header.size());
        for (std::size_t i = 0; i < pivot.rows.size(); ++i) cells[i] = label_text(*line.rows.front(), {pivot.rows[i]});
        for (const Group& cell : group_by(line.rows, pivot.columns))
            cells[places[cell.label]] = (pivot.shows_means ? cell_of_means : pivot_cell)(cell.rows, pivot.value);
    }
    return table;
}

// Neighbouring rows of one command, and their table.
class RunTable {
public:
    RunTable(const Experiment& experiment, std::span<const Json> rows) : experiment_(experiment), rows_(rows) {
        table_.rows.resize(rows.size());
        const Run& first = run_of(experiment, rows.front());
        table_.title = first.label;
        add_field("run");
        table_.subtitle = command_line(*first.command, add_options());
        for (const std::string& field : first.command->fields.tabled) add_field(field);
        add_field("seconds");
        add_column("expected", [&](const Json& row) { return verdict(row); });
        add_field("source");
    }

    const Table& table() const { return table_; }

private:
    // A column without any text is left out.
    void add_column(const std::string& name, const std::function<std::string(const Json&)>& text) {
        if (std::ranges::all_of(rows_, [&](const Json& row) { return text(row).empty(); })) return;
        table_.header.push_back(name);
        for (std::size_t i = 0; i < rows_.size(); ++i) table_.rows[i].push_back(text(rows_[i]));
    }

    void add_field(const std::string& field) {
        const bool is_reported =
            std::ranges::any_of(rows_, [&](const Json& row) { return !field_of(row, field).is_null(); });
        if (is_reported || (field == "result" && rows_.front().contains(field))) {
            add_column(field, [&](const Json& row) { return cell_text(row, field); });
        }
        if (field == "seconds") add_field("stopped");
    }

    // Adds a column for each option and parameter that varies, and returns those that do not.
    Json add_options() {
        Json shared = Json::object();
        for (const Json& row : rows_) shared.merge_patch(row.at("options"));
        if (shared.contains("game")) add_if_varied(shared, "game", "options.game");
        for (const Json parameters = field_of(shared, "parameters"); const auto& parameter : parameters.items()) {
            add_if_varied(shared["parameters"], parameter.key(), "options.parameters." + parameter.key());
        }
        for (const Json options = shared; const auto& option : options.items()) {
            if (option.key() != "parameters") add_if_varied(shared, option.key(), "options." + option.key());
        }
        return shared;
    }

    void add_if_varied(Json& shared, const std::string& name, const std::string& path) {
        const auto is_shared = [&](const Json& row) { return field_of(row, path) == shared[name]; };
        // These stand in no command line: a batch's entry, and a parameter without its game.
        const bool needs_column = name == "entry" || (path.starts_with("options.parameters.") && has_column("game"));
        if (!needs_column && std::ranges::all_of(rows_, is_shared)) return;
        const bool is_ambiguous =
            std::ranges::count(run_of(experiment_, rows_.front()).command->fields.tabled, name) != 0;
        const auto is_echoed = [&](const Json& row) { return cell_text(row, name) == cell_text(row, path); };
        if (!is_ambiguous || !std::ranges::all_of(rows_, is_echoed)) {
            add_column(is_ambiguous ? "--" + name : name, [&](const Json& row) {
                return find_field(row, path) != nullptr ? label_text(row, {path}) : "";
            });
        }
        shared.erase(name);
    }

    bool has_column(std::string_view name) const { return std::ranges::count(table_.header, name) != 0; }

    std::string verdict(const Json& row) const {
        if (run_of(experiment_, row).expect.empty()) return "";
        std::vector<std::string> failures;
        for (const Finding& failure : compare_with_expected(run_of(experiment_, row), row)) {
            failures.push_back(fmt::format("{} = {}", text_of(failure.field), text_of(failure.expected)));
        }
        return failures.empty() ? "met" : fmt::format("FAILED: {}", fmt::join(failures, ", "));
    }

    const Experiment& experiment_;
    std::span<const Json> rows_;
    Table table_;
};

}  // namespace

bool Table::is_numeric(std::size_t column) const {
    return std::ranges::all_of(rows, [&](const std::vector<std::string>& cells) {
        return cells[column].find_first_not_of("0123456789.,> ()–") == std::string::npos;
    });
}

std::vector<const Json*> rows_of_pivot(const Experiment& experiment, const Pivot& pivot,
                                       const std::vector<Json>& rows) {
    FieldNames needed = pivot.split;
    needed.insert(needed.end(), {pivot.rows.front(), pivot.columns.front()});
    std::vector<const Json*> chosen = rows_in(pivot, rows, needed);
    // A stopped run may lack a field that it would have reported.
    const std::string& field = pivot.value.front();
    std::erase_if(chosen, [&](const Json* row) {
        const bool is_open =
            is_unknown(*row) && std::ranges::count(run_of(experiment, *row).command->fields.answers, field) != 0;
        return find_field(*row, field) == nullptr && !is_open;
    });
    return chosen;
}

std::vector<Table> pivot_tables(const Experiment& experiment, const std::vector<Json>& rows) {
    std::vector<Table> tables;
    for (const Pivot& pivot : experiment.pivots) {
        for (const Group& part : group_by(rows_of_pivot(experiment, pivot, rows), pivot.split))
            tables.push_back(pivot_table(pivot, part));
    }
    return tables;
}

std::vector<Table> run_tables(const Experiment& experiment, const std::vector<Json>& rows) {
    std::vector<Table> tables;
    for (auto first = rows.begin(); first != rows.end();) {
        const auto end = std::find_if(first, rows.end(), [&](const Json& row) {
            return row.at("command") != first->at("command") || field_of(row, "label") != field_of(*first, "label");
        });
        tables.push_back(RunTable(experiment, {first, end}).table());
        first = end;
    }
    return tables;
}

}  // namespace zermelo::experiment
