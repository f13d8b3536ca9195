#include "output/tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "comparison.hpp"
#include "output/cells.hpp"
#include "row.hpp"
#include "views.hpp"

namespace zermelo::experiment {
namespace {

using Rows = std::vector<const Json*>;

// The columns that a field takes. Where repeats differ, their least and their greatest stand beside the median.
struct Quantity {
    std::string field;
    std::string name = heading_text(field);
    bool is_spread = false;

    std::string text(const Json& row) const { return is_spread && !row.contains(field) ? "" : cell_text(row, field); }
};

std::vector<Quantity> quantities_of(const std::string& field, const Rows& rows) {
    const std::string least = field + "_min";
    const std::string most = field + "_max";
    if (std::ranges::all_of(rows, [&](const Json* row) { return field_of(*row, least) == field_of(*row, most); }))
        return {{field}};
    return {{field, "median " + heading_text(field)},
            {.field = least, .is_spread = true},
            {.field = most, .is_spread = true}};
}

// The paths of the options that any of the rows sets: the game, its parameters, and then the others.
FieldNames option_paths(const Rows& rows) {
    Json all = Json::object();
    for (const Json* row : rows) all.merge_patch(row->at("options"));
    FieldNames paths;
    if (all.contains("game")) paths.emplace_back("options.game");
    for (const Json parameters = field_of(all, "parameters"); const auto& parameter : parameters.items())
        paths.push_back("options.parameters." + parameter.key());
    for (const auto& option : all.items()) {
        if (option.key() != "game" && option.key() != "parameters") paths.push_back("options." + option.key());
    }
    return paths;
}

// As group_by, but the first field changes slowest. Each field's values are in the order in which they first appear.
std::vector<Group> nested_groups(const Rows& rows, const FieldNames& fields) {
    std::vector<Group> groups = group_by(rows, fields);
    for (const std::string& field : FieldNames(fields.rbegin(), fields.rend())) {
        std::map<std::string, std::size_t> ranks;
        for (const Json* row : rows) ranks.emplace(label_text(*row, {field}), ranks.size());
        std::ranges::stable_sort(groups, {},
                                 [&](const Group& group) { return ranks[label_text(*group.rows.front(), {field})]; });
    }
    return groups;
}

// The pivot's fields down the side, and then as many more as it takes to give each run a cell of its own.
FieldNames side_fields(const Pivot& pivot, const Rows& rows) {
    const auto count_cells = [&](const FieldNames& side) {
        std::size_t cells = 0;
        for (const Group& line : group_by(rows, side)) cells += group_by(line.rows, pivot.columns).size();
        return cells;
    };
    FieldNames side = pivot.rows;
    std::size_t cells = count_cells(side);
    if (pivot.shows_means || cells == rows.size()) return side;
    FieldNames candidates = option_paths(rows);
    candidates.insert(candidates.begin(), "command");
    candidates.insert(candidates.end(), {"label", "occurrence", "run"});
    for (auto field = candidates.begin(); field != candidates.end() && cells < rows.size(); ++field) {
        side.push_back(*field);
        const std::size_t before = std::exchange(cells, count_cells(side));
        if (cells == before) side.pop_back();
    }
    return side;
}

// Such as "w = 3, k = 4". With `is_brief`, a name that says what it is stands alone, such as "dfpn".
std::string settings_text(const Json& row, const FieldNames& fields, bool is_brief) {
    constexpr std::array<std::string_view, 5> named{"solver", "game", "family", "command", "label"};
    std::vector<std::string> settings;
    for (const std::string& field : fields) {
        const std::string value = label_text(row, {field});
        const bool stands_alone = is_brief && std::ranges::count(named, field) != 0 && row.contains(field);
        settings.push_back(stands_alone ? value : fmt::format("{} = {}", heading_text(field), value));
    }
    return fmt::format("{}", fmt::join(settings, ", "));
}

// One part of a pivot. It has a column for each quantity under each key.
class PivotTable {
public:
    PivotTable(const Pivot& pivot, const Rows& rows) : pivot_(pivot) {
        std::vector<std::string> names;
        for (const std::string& field : pivot.value) {
            names.push_back(heading_text(field));
            add_quantities(field, rows);
        }
        table_.title = pivot.title.empty() ? fmt::format("{}", fmt::join(names, ", ")) : pivot.title;
        table_.subtitle = settings_text(*rows.front(), pivot.split, false);

        const FieldNames side = side_fields(pivot, rows);
        for (const std::string& field : side) table_.header.push_back({heading_text(field)});
        for (const Group& column : nested_groups(rows, pivot.columns)) {
            places_[column.label] = table_.header.size();
            const std::string key = settings_text(*column.rows.front(), pivot.columns, true);
            for (const Quantity& quantity : quantities_) table_.header.push_back({quantity.name, key});
        }
        for (const Group& line : nested_groups(rows, side)) add_line(side, line.rows);
        table_.note = fmt::format("{}", fmt::join(notes_, " "));
    }

    const Table& table() const { return table_; }

private:
    void add_quantities(const std::string& field, const Rows& rows) {
        if (!pivot_.shows_means) {
            for (const Quantity& quantity : quantities_of(field, rows)) {
                const bool is_repeated = std::ranges::count(quantities_, quantity.field, &Quantity::field) != 0;
                if (!is_repeated) quantities_.push_back(quantity);
            }
        } else if (std::ranges::any_of(rows, [&](const Json* row) { return field_of(*row, field).is_number(); })) {
            quantities_.push_back({field, "mean " + heading_text(field)});
            notes_.insert("Means are geometric.");
        } else {
            quantities_.push_back({field});
        }
    }

    void add_line(const FieldNames& side, const Rows& rows) {
        std::vector<std::string>& cells = table_.rows.emplace_back(table_.header.size());
        for (std::size_t i = 0; i < side.size(); ++i) cells[i] = label_text(*rows.front(), {side[i]});
        for (const Group& runs : group_by(rows, pivot_.columns)) {
            std::size_t place = places_.at(runs.label);
            for (const Quantity& quantity : quantities_) cells[place++] = cell(runs.rows, quantity);
        }
    }

    // There are several runs only in a pivot of means. What has no mean is shown if they all agree on it.
    std::string cell(const Rows& runs, const Quantity& quantity) {
        std::string text = quantity.text(*runs.front());
        if (const auto mean = pivot_.shows_means ? mean_text(runs, quantity.field) : std::nullopt) {
            text = *mean;
        } else if (std::ranges::any_of(runs, [&](const Json* row) { return quantity.text(*row) != text; })) {
            return "varies";
        }
        if (text.starts_with("> ") && field_of(*runs.front(), quantity.field).is_number())
            notes_.insert("A number after > is the effort spent when a limit stopped the search.");
        const auto is_checked = [](const Json* row) {
            return !is_unknown(*row) && field_of(*row, "proof_valid") == true;
        };
        if (quantity.field != "result" || !std::ranges::all_of(runs, is_checked)) return text;
        notes_.insert("A † marks a result whose proof is checked.");
        return text + "†";
    }

    const Pivot& pivot_;
    std::vector<Quantity> quantities_;
    std::map<std::string, std::size_t> places_;  // of each key's first column
    std::set<std::string> notes_;
    Table table_;
};

// Neighbouring rows of one command, and their table.
class RunTable {
public:
    RunTable(const Experiment& experiment, const Rows& rows) : experiment_(experiment), rows_(rows) {
        table_.rows.resize(rows.size());
        const Run& first = run_of(experiment, *rows.front());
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
        if (std::ranges::all_of(rows_, [&](const Json* row) { return text(*row).empty(); })) return;
        table_.header.push_back({name});
        for (std::size_t i = 0; i < rows_.size(); ++i) table_.rows[i].push_back(text(*rows_[i]));
    }

    void add_field(const std::string& field) {
        const bool is_reported =
            std::ranges::any_of(rows_, [&](const Json* row) { return !field_of(*row, field).is_null(); });
        if (is_reported || (field == "result" && rows_.front()->contains(field))) {
            for (const Quantity& quantity : quantities_of(field, rows_))
                add_column(quantity.name, [&](const Json& row) { return quantity.text(row); });
        }
        if (field == "seconds") add_field("stopped");
    }

    // Adds a column for each option and parameter that varies, and returns those that do not.
    Json add_options() {
        Json shared = Json::object();
        for (const Json* row : rows_) shared.merge_patch(row->at("options"));
        for (const std::string& path : option_paths(rows_))
            add_if_varied(path.starts_with("options.parameters.") ? shared["parameters"] : shared, path);
        return shared;
    }

    void add_if_varied(Json& shared, const std::string& path) {
        const bool is_parameter = path.starts_with("options.parameters.");
        const std::string name =
            path.substr(std::string_view(is_parameter ? "options.parameters." : "options.").size());
        const auto is_shared = [&](const Json* row) { return field_of(*row, path) == shared[name]; };
        // These stand in no command line: a batch's entry, and a parameter without its game.
        const bool needs_column = name == "entry" || (is_parameter && has_column("game"));
        if (!needs_column && std::ranges::all_of(rows_, is_shared)) return;
        const bool is_tabled =
            std::ranges::count(run_of(experiment_, *rows_.front()).command->fields.tabled, name) != 0;
        const auto is_echoed = [&](const Json* row) { return cell_text(*row, name) == cell_text(*row, path); };
        if (!is_tabled || !std::ranges::all_of(rows_, is_echoed)) {
            const std::string heading = heading_text(path);
            add_column(is_tabled && heading == name ? "--" + name : heading, [&](const Json& row) {
                return find_field(row, path) != nullptr ? label_text(row, {path}) : "";
            });
        }
        shared.erase(name);
    }

    bool has_column(std::string_view name) const {
        return std::ranges::count(table_.header, name, &Heading::name) != 0;
    }

    std::string verdict(const Json& row) const {
        if (run_of(experiment_, row).expect.empty()) return "";
        std::vector<std::string> failures;
        for (const Finding& failure : compare_with_expected(run_of(experiment_, row), row)) {
            failures.push_back(fmt::format("{} = {}", text_of(failure.field), text_of(failure.expected)));
        }
        return failures.empty() ? "met" : fmt::format("FAILED: {}", fmt::join(failures, ", "));
    }

    const Experiment& experiment_;
    const Rows& rows_;
    Table table_;
};

}  // namespace

bool Table::is_numeric(std::size_t column) const {
    return std::ranges::all_of(rows, [&](const std::vector<std::string>& cells) {
        return cells[column].find_first_not_of("0123456789.,> ") == std::string::npos;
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
            tables.push_back(PivotTable(pivot, part.rows).table());
    }
    return tables;
}

std::vector<Table> run_tables(const Experiment& experiment, const std::vector<Json>& rows) {
    std::vector<Table> tables;
    for (auto first = rows.begin(); first != rows.end();) {
        const auto end = std::find_if(first, rows.end(), [&](const Json& row) {
            return row.at("command") != first->at("command") || field_of(row, "label") != field_of(*first, "label");
        });
        Rows neighbours;
        for (; first != end; ++first) neighbours.push_back(&*first);
        tables.push_back(RunTable(experiment, neighbours).table());
    }
    return tables;
}

}  // namespace zermelo::experiment
