#include "views.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "row.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::experiment {
namespace {

// A list names several values, any of which will do.
bool has_value(const Json& row, std::string_view field, const Json& wanted) {
    const Json actual = field_of(row, field);
    return std::any_of(wanted.begin(), wanted.end(), [&](const Json& one) { return is_value(actual, one); });
}

// What is known of the rows before anything has run.
class RowOutlines {
public:
    explicit RowOutlines(const std::vector<Run>& runs) {
        std::set<std::string> names;
        for (const Run& run : runs) {
            Json& outline = outlines_.emplace_back(heading_of(run));
            outline.update(run.settings);
            // The settings leave out the options that are also reported. A report spells a choice as its option lists
            // it.
            for (const api::Option& option : run.command->options()) {
                const std::string name(option.name);
                if (outline.contains(name) || option.words.empty() || !run.options.contains(name)) continue;
                outline[name] = option.words[detail::choose(text_of(run.options[name]), option.words, name)];
            }
            for (const auto& field : outline.items()) names.insert(field.key());
            for (const auto& option : run.options.items()) names.insert("options." + option.key());
            if (run.options.contains("repeats")) names.insert({"seconds_min", "seconds_max", "nodes_min", "nodes_max"});
            commands_.insert(run.command);
        }
        for (const Command* command : commands_) {
            for (const std::string& name : reported_fields(*command)) reported_.insert(name);
        }
        names.insert(reported_.begin(), reported_.end());
        names.erase("options.parameters");
        names_.assign(names.begin(), names.end());
        reported_.erase("game");
    }

    void resolve(std::string& name) const {
        std::vector<std::string> spelled;
        for (const std::string& known : names_) spelled.push_back(field_name(known));
        name = names_[detail::choose(field_name(name), spelled, "field")];
        for (const Command* command : commands_) name = shown_field(*command, name);
    }

    void resolve(FieldNames& names) const {
        for (std::string& name : names) resolve(name);
    }

    // Of an object by field.
    void resolve(Json& fields) const {
        Json resolved = Json::object();
        for (const auto& field : fields.items()) {
            std::string name = field.key();
            resolve(name);
            resolved[name] = field.value();
        }
        fields = resolved;
    }

    void resolve(std::optional<Extreme>& extreme) const {
        if (!extreme) return;
        resolve(extreme->field);
        resolve(extreme->conditions);
        const auto has_text = [&](const Json& outline) { return field_of(outline, extreme->field).is_string(); };
        if (std::ranges::any_of(outlines_, has_text))
            throw Error(fmt::format("{} is no number, so it has no least or greatest value.", extreme->field));
        // A condition that nothing can meet would fill the table with a proved "none".
        for (const auto& condition : extreme->conditions.items()) {
            for (const Json& value : condition.value()) check_condition(condition.key(), value);
        }
        require_a_run(extreme->conditions, "such_that");
    }

    void resolve_each(auto&... names) const { (resolve(names), ...); }

    void resolve_where(View& view) const {
        resolve(view.where);
        require_a_run(view.where, "where");
    }

    // A value that no run has is a slip. Some cells have words of their own, though.
    void check_value_names(const Pivot& pivot) const {
        for (const auto& field : pivot.value_names.items()) {
            for (const auto& value : field.value().items()) {
                if (value.key() != "(none)" && value.key() != "none" && value.key() != "unknown" &&
                    !value.key().empty() && is_setting(field.key()))
                    check_value(field.key(), value.key());
            }
        }
    }

private:
    // Whether the file gives all of the field's values.
    bool is_setting(const std::string& field) const {
        if (field.starts_with("options.")) return false;
        return !reported_.contains(field) ||
               std::ranges::all_of(outlines_, [&](const Json& outline) { return outline.contains(field); });
    }

    // The field is an answer with a few values, or a setting.
    void check_value(const std::string& field, const Json& value) const {
        std::set<std::string> known;
        if (field == "result") {
            known = {"X", "draw", "O"};
        } else if (field == "wins") {
            known = {"true", "false"};
        } else {
            for (const Json& outline : outlines_) {
                if (const Json* own = find_field(outline, field)) known.insert(text_of(*own));
            }
        }
        if (known.contains(text_of(value))) return;
        throw Error(fmt::format("no run can have {} = {}. The values are: {}.", field, json_text(value),
                                fmt::join(known, ", ")));
    }

    void check_condition(const std::string& field, const Json& value) const {
        if (is_setting(field) || field == "result" || field == "wins") return check_value(field, value);
        if (value.is_string())
            throw Error(fmt::format("such_that can compare {} with text only if every run sets it.", field));
    }

    void require_a_run(const Json& conditions, std::string_view key) const {
        if (std::ranges::none_of(outlines_, [&](const Json& outline) { return may_meet(outline, conditions); }))
            throw Error(fmt::format("no run meets {} = {}.", key, json_text(conditions)));
    }

    bool may_meet(const Json& outline, const Json& where) const {
        const auto conditions = where.items();
        return std::all_of(conditions.begin(), conditions.end(), [&](const auto& condition) {
            const std::string& field = condition.key();
            return reported_.contains(field) || field.starts_with("options.") ||
                   has_value(outline, field, condition.value());
        });
    }

    std::set<const Command*> commands_;
    std::vector<Json> outlines_;
    FieldNames names_;
    std::set<std::string> reported_;
};

}  // namespace

void resolve_views(Experiment& experiment) {
    if (experiment.pivots.empty() && experiment.plots.empty()) return;
    const RowOutlines outlines(experiment.runs);
    const auto resolve = [&](View& view, const auto& resolve_own) {
        try {
            resolve_own();
            outlines.resolve_where(view);
        } catch (const Error& error) {
            throw Error(fmt::format("{}, line {}: {}", experiment.path.string(), view.line, error.what()));
        }
    };
    for (Pivot& pivot : experiment.pivots) {
        resolve(pivot, [&] {
            outlines.resolve_each(pivot.rows, pivot.columns, pivot.value, pivot.split, pivot.extreme, pivot.field_names,
                                  pivot.value_names);
            outlines.check_value_names(pivot);
        });
        // Only its own column tells an extreme from a bound.
        if (pivot.extreme && std::ranges::count(pivot.value, pivot.extreme->field) == 0)
            pivot.value.insert(pivot.value.begin(), pivot.extreme->field);
    }
    for (Plot& plot : experiment.plots) resolve(plot, [&] { outlines.resolve_each(plot.x, plot.y, plot.series); });
}

bool meets(const Json& row, const Json& conditions) {
    const auto all = conditions.items();
    return std::all_of(all.begin(), all.end(), [&](const auto& one) { return has_value(row, one.key(), one.value()); });
}

bool leaves_open(const Json& row, std::string_view field) {
    return field_of(row, field).is_null() &&
           (is_unknown(row) || field == "result" || (field == "plies" && field_of(row, "result") != "draw"));
}

bool might_meet(const Json& row, const Json& conditions) {
    const Json possible = row.value("possible", Json{"X", "draw", "O"});
    const auto all = conditions.items();
    return std::all_of(all.begin(), all.end(), [&](const auto& one) {
        if (!leaves_open(row, one.key())) return has_value(row, one.key(), one.value());
        return one.key() != "result" || std::any_of(possible.begin(), possible.end(), [&](const Json& outcome) {
                   return has_value({{"result", outcome}}, "result", one.value());
               });
    });
}

std::vector<const Json*> rows_in(const View& view, const std::vector<Json>& rows, const FieldNames& needed) {
    std::set<std::pair<std::string, std::string>> optional;  // by command
    for (const Json& row : rows) {
        for (const auto& option : row.at("options").items()) {
            optional.emplace(text_of(row.at("command")), option.key());
            optional.emplace(text_of(row.at("command")), "options." + option.key());
        }
    }
    std::vector<const Json*> chosen;
    for (const Json& row : rows) {
        const bool is_chosen = std::ranges::all_of(needed, [&](const std::string& name) {
            return find_field(row, name) != nullptr || name == "label" || name == "source" ||
                   optional.contains({text_of(row.at("command")), name});
        });
        if (is_chosen && meets(row, view.where)) chosen.push_back(&row);
    }
    return chosen;
}

}  // namespace zermelo::experiment
