#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <limits>
#include <map>
#include <set>
#include <utility>

#include "output/cells.hpp"
#include "output/tables.hpp"
#include "row.hpp"
#include "views.hpp"

namespace zermelo::experiment {
namespace {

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
    if (pivot.shows_means || pivot.extreme || cells == rows.size()) return side;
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

// A run without a row might be the extreme one, so it gets a row that leaves everything open.
std::vector<Json> with_missing_runs(const Experiment& experiment, const std::vector<Json>& rows) {
    std::vector<Json> all;
    for (const Run& run : experiment.runs) {
        Json& row = all.emplace_back(heading_of(run));
        row.update(run.settings);
        row.update({{"options", run.options}, {"stopped", "signal"}});
    }
    for (const Json& row : rows) all[run_of(experiment, row).number - 1] = row;
    return all;
}

// A limit may have left only the distance open.
bool has_checked_proof(const Json* row) {
    return field_of(*row, "proof_valid") == true && !(is_unknown(*row) && field_of(*row, "result").is_null());
}

// One part of a pivot. It has a column for each quantity under each key.
class PivotTable {
public:
    PivotTable(const Pivot& pivot, const Rows& rows) : pivot_(pivot) {
        std::vector<std::string> names;
        for (const std::string& field : pivot.value) {
            names.push_back(name_of(field));
            add_quantities(field, rows);
        }
        table_.title = pivot.title.empty() ? fmt::format("{}", fmt::join(names, ", ")) : pivot.title;
        table_.subtitle = fmt::format("{}", fmt::join(settings_of(*rows.front(), pivot.split, false), ", "));

        const FieldNames side = side_fields(pivot, rows);
        for (const std::string& field : side) table_.header.push_back({name_of(field)});
        for (const Group& column : nested_groups(rows, pivot.columns)) {
            places_[column.label] = table_.header.size();
            const std::vector<std::string> keys = settings_of(*column.rows.front(), pivot.columns, true);
            for (const Quantity& quantity : quantities_) table_.header.push_back({quantity.name, keys});
        }
        for (const Group& line : nested_groups(rows, side)) add_line(side, line.rows);
        table_.note = fmt::format("{}", fmt::join(notes_, " "));
    }

    const Table& table() const { return table_; }

private:
    std::string name_of(const std::string& field) const {
        std::string usual = heading_text(field);
        if (pivot_.extreme && pivot_.extreme->field == field)
            usual.insert(0, pivot_.extreme->is_greatest ? "greatest " : "least ");
        return pivot_.field_names.value(field, usual);
    }

    std::string renamed(const std::string& field, const std::string& text) const {
        return pivot_.value_names.value(field, Json::object()).value(text, text);
    }

    // Such as "w = 3". A value that was renamed stands alone. With `is_brief` so does one that says what it is, such as
    // "dfpn".
    std::vector<std::string> settings_of(const Json& row, const FieldNames& fields, bool is_brief) const {
        constexpr std::array<std::string_view, 5> named{"solver", "game", "family", "command", "label"};
        std::vector<std::string> settings;
        for (const std::string& field : fields) {
            const std::string given = label_text(row, {field});
            const std::string value = renamed(field, given);
            const bool says_what_it_is = is_brief && std::ranges::count(named, field) != 0 && row.contains(field) &&
                                         !pivot_.field_names.contains(field);
            const bool stands_alone = says_what_it_is || value != given || name_of(field).empty();
            settings.push_back(stands_alone ? value : fmt::format("{} = {}", name_of(field), value));
        }
        return settings;
    }

    void add_quantities(const std::string& field, const Rows& rows) {
        const auto has_number = [&](const Json* row) { return field_of(*row, field).is_number(); };
        if (pivot_.shows_means && std::ranges::any_of(rows, has_number)) {
            quantities_.push_back({field, pivot_.field_names.value(field, "mean " + heading_text(field))});
            notes_.insert("Means are geometric.");
            return;
        }
        for (Quantity quantity : quantities_of(field, rows)) {
            // As in "median time (s)".
            boost::replace_last(quantity.name, heading_text(field), name_of(field));
            if (quantity.is_spread) quantity.name = pivot_.field_names.value(quantity.field, quantity.name);
            if (std::ranges::count(quantities_, quantity.field, &Quantity::field) == 0) quantities_.push_back(quantity);
        }
    }

    void add_line(const FieldNames& side, const Rows& rows) {
        std::vector<std::string>& cells = table_.rows.emplace_back(table_.header.size());
        for (std::size_t i = 0; i < side.size(); ++i) cells[i] = renamed(side[i], label_text(*rows.front(), {side[i]}));
        for (Group& runs : group_by(rows, pivot_.columns)) {
            std::size_t place = places_.at(runs.label);
            if (pivot_.extreme) std::ranges::stable_sort(runs.rows, {}, [&](const Json* row) { return rank(row); });
            for (const Quantity& quantity : quantities_)
                cells[place++] = pivot_.extreme ? extreme_cell(runs.rows, quantity) : cell(runs.rows, quantity);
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
        const bool is_answer = quantity.field == "result" || quantity.field == "wins";
        return renamed(quantity.field, text) + (is_answer && !text.empty() ? mark_for(runs) : "");
    }

    // Low for the runs that are nearest the extreme, and lowest for those that have no number yet.
    double rank(const Json* row) const {
        const Extreme& extreme = pivot_.extreme.value();
        const Json value = field_of(*row, extreme.field);
        return value.is_number() ? value.get<double>() * (extreme.is_greatest ? -1 : 1)
                                 : -std::numeric_limits<double>::infinity();
    }

    // The runs are sorted by rank. The answer rests on the chosen one, and on all that go or may go before it.
    std::string extreme_cell(Rows runs, const Quantity& quantity) {
        const Extreme& extreme = pivot_.extreme.value();
        const auto chosen = std::ranges::find_if(runs, [&](const Json* row) {
            return !leaves_open(*row, extreme.field) && meets(*row, extreme.conditions);
        });
        const Json* const row = chosen != runs.end() ? *chosen : nullptr;
        if (quantity.field != extreme.field)
            return row != nullptr ? cell({row}, quantity) : renamed(quantity.field, "");

        std::erase_if(runs,
                      [&](const Json* other) { return row != nullptr && other != row && rank(other) >= rank(row); });
        const bool is_open = std::ranges::any_of(
            runs, [&](const Json* other) { return other != row && might_meet(*other, extreme.conditions); });
        if (row == nullptr && is_open) {
            notes_.insert("A cell is unknown if a limit has left open whether any run qualifies.");
            return renamed(quantity.field, "unknown");
        }
        if (row == nullptr) {
            notes_.insert(fmt::format("A cell reads none if no run qualifies, as far as {} = {}.",
                                      pivot_.field_names.value(extreme.field, heading_text(extreme.field)),
                                      quantity.text(*runs.back())));
            return renamed(quantity.field, "none") + mark_for(runs);
        }
        const std::string text = renamed(quantity.field, quantity.text(*row));
        if (!is_open) return text + mark_for(runs);
        const std::string_view sign = extreme.is_greatest ? "≥" : "≤";
        notes_.insert(fmt::format("A number after {} is only a bound, since a run beyond it is open.", sign));
        return fmt::format("{} {}", sign, text);
    }

    std::string mark_for(const Rows& runs) {
        if (!std::ranges::all_of(runs, has_checked_proof)) return "";
        notes_.insert("A † marks a result whose proof is checked.");
        return "†";
    }

    const Pivot& pivot_;
    std::vector<Quantity> quantities_;
    std::map<std::string, std::size_t> places_;  // of each key's first column
    std::set<std::string> notes_;
    Table table_;
};

}  // namespace

std::vector<const Json*> rows_of_pivot(const Experiment& experiment, const Pivot& pivot,
                                       const std::vector<Json>& rows) {
    FieldNames needed = pivot.split;
    needed.push_back(pivot.rows.front());
    if (!pivot.columns.empty()) needed.push_back(pivot.columns.front());
    std::vector<const Json*> chosen = rows_in(pivot, rows, needed);
    if (pivot.extreme) {
        const std::string& field = pivot.extreme->field;
        std::erase_if(chosen,
                      [&](const Json* row) { return !field_of(*row, field).is_number() && !leaves_open(*row, field); });
        return chosen;
    }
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
        const std::vector<Json> all = pivot.extreme ? with_missing_runs(experiment, rows) : std::vector<Json>();
        for (const Group& part : group_by(rows_of_pivot(experiment, pivot, pivot.extreme ? all : rows), pivot.split))
            tables.push_back(PivotTable(pivot, part.rows).table());
    }
    return tables;
}

}  // namespace zermelo::experiment
