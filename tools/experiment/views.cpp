#include "views.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "row.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::experiment {
namespace {

// A list names several values, any of which will do.
bool meets(const Json& row, std::string_view field, const Json& wanted) {
    const Json actual = field_of(row, field);
    return std::any_of(wanted.begin(), wanted.end(), [&](const Json& one) { return is_value(actual, one); });
}

// What is known of the rows before anything has run.
class RowOutlines {
public:
    explicit RowOutlines(const std::vector<Run>& runs) {
        std::set<std::string> names;
        std::set<const Command*> commands;
        for (const Run& run : runs) {
            Json& outline = outlines_.emplace_back(heading_of(run));
            outline.update(run.settings);
            for (const auto& field : outline.items()) names.insert(field.key());
            for (const auto& option : run.options.items()) names.insert("options." + option.key());
            if (run.options.contains("repeats")) names.insert({"seconds_min", "seconds_max", "nodes_min", "nodes_max"});
            commands.insert(run.command);
        }
        for (const Command* command : commands) {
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
    }

    void resolve(FieldNames& names) const {
        for (std::string& name : names) resolve(name);
    }

    void resolve_where(View& view) const {
        Json where = Json::object();
        for (const auto& condition : view.where.items()) {
            std::string name = condition.key();
            resolve(name);
            where[name] = condition.value();
        }
        view.where = where;
        if (std::ranges::none_of(outlines_, [&](const Json& outline) { return may_meet(outline, where); })) {
            throw Error(fmt::format("no run meets where = {}.", json_text(where)));
        }
    }

private:
    bool may_meet(const Json& outline, const Json& where) const {
        const auto conditions = where.items();
        return std::all_of(conditions.begin(), conditions.end(), [&](const auto& condition) {
            const std::string& field = condition.key();
            return reported_.contains(field) || field.starts_with("options.") ||
                   meets(outline, field, condition.value());
        });
    }

    std::vector<Json> outlines_;
    FieldNames names_;
    std::set<std::string> reported_;
};

}  // namespace

void resolve_views(Experiment& experiment) {
    if (experiment.pivots.empty() && experiment.plots.empty()) return;
    const RowOutlines outlines(experiment.runs);
    const auto resolve = [&](View& view, auto&... names) {
        try {
            (outlines.resolve(names), ...);
            outlines.resolve_where(view);
        } catch (const Error& error) {
            throw Error(fmt::format("{}, line {}: {}", experiment.path.string(), view.line, error.what()));
        }
    };
    for (Pivot& pivot : experiment.pivots) resolve(pivot, pivot.rows, pivot.columns, pivot.value, pivot.split);
    for (Plot& plot : experiment.plots) resolve(plot, plot.x, plot.y, plot.series);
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
        bool is_chosen = std::ranges::all_of(needed, [&](const std::string& name) {
            return find_field(row, name) != nullptr || name == "label" || name == "source" ||
                   optional.contains({text_of(row.at("command")), name});
        });
        for (const auto& condition : view.where.items())
            is_chosen = is_chosen && meets(row, condition.key(), condition.value());
        if (is_chosen) chosen.push_back(&row);
    }
    return chosen;
}

}  // namespace zermelo::experiment
