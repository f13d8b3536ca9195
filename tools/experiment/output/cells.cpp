#include "output/cells.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "row.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::experiment {
namespace {

// Three digits of a time, and never an exponent.
std::string amount_text(const Json& value) {
    if (!value.is_number_float()) return text_of(value);
    const double number = value;
    return fmt::format("{:.{}f}", number,
                       number > 0 ? std::clamp(2 - static_cast<int>(std::floor(std::log10(number))), 0, 6) : 0);
}

bool is_effort(std::string_view field) {
    if (field.ends_with("_min") || field.ends_with("_max")) field.remove_suffix(4);
    return field == "seconds" || field == "nodes";
}

}  // namespace

std::string heading_text(std::string_view field) {
    static const std::map<std::string_view, std::string_view> quantities{
        {"seconds", "time (s)"},
        {"seconds_min", "least time (s)"},
        {"seconds_max", "greatest time (s)"},
        {"nodes_min", "least nodes"},
        {"nodes_max", "greatest nodes"},
        {"plies", "distance (plies)"},
        {"proof_nodes", "proof size (nodes)"},
        {"proof_bytes", "proof size (bytes)"},
        {"proof_seconds", "proof writing time (s)"},
        {"verify_seconds", "proof checking time (s)"},
        {"proof_valid", "proof valid"},
        {"best_move_names", "best moves"},
        {"mistakes", "mistakes at ply"},
        {"count", "games"},
        {"longest", "longest win (plies)"},
        {"perft", "move sequences"},
        {"positions_up_to_symmetry", "positions up to symmetry"},
        {"outcomes.X", "won by X"},
        {"outcomes.draw", "drawn"},
        {"outcomes.O", "won by O"},
        {"options.perft", "depth (plies)"}};
    if (const auto found = quantities.find(field); found != quantities.end()) return std::string(found->second);
    for (const std::string_view prefix : {"options.", "parameters."}) {
        if (field.starts_with(prefix)) field.remove_prefix(prefix.size());
    }
    return std::string(field);
}

std::string cell_text(const Json& row, std::string_view field) {
    const Json value = field_of(row, field);
    if (value.is_number() && is_effort(field)) return (is_unknown(row) ? "> " : "") + amount_text(value);
    if (!value.is_null()) return field.ends_with("_seconds") ? amount_text(value) : text_of(value);
    const Json possible = field_of(row, "possible");
    const bool is_half_known = possible.size() == 2 && possible != Json{"X", "O"};
    if (field == "result" && field_of(row, "wins") == false) return "no win within " + text_of(field_of(row, "within"));
    if (field == "result" && is_half_known) return text_of(possible, " or ");
    const bool is_open =
        is_unknown(row) && field != "source" && (field != "plies" || field_of(row, "goal") == "distance");
    return is_open ? "unknown" : "";
}

std::optional<std::string> mean_text(const Rows& rows, std::string_view field) {
    double logs = 0;
    bool is_a_floor = false;
    for (const Json* row : rows) {
        const Json value = field_of(*row, field);
        if (!value.is_number() || value < 0) return std::nullopt;
        logs += std::log(value.get<double>());
        is_a_floor = is_a_floor || (is_unknown(*row) && is_effort(field));
    }
    return (is_a_floor ? "> " : "") + amount_text(std::exp(logs / static_cast<double>(rows.size())));
}

std::string label_text(const Json& row, const FieldNames& fields) {
    std::vector<std::string> values;
    for (const std::string& field : fields) {
        const std::string text = find_field(row, field) != nullptr ? cell_text(row, field) : "";
        // A row leaves out its occurrence if it is the first.
        values.push_back(!text.empty() ? text : field == "occurrence" ? "1" : "(none)");
    }
    return fmt::format("{}", fmt::join(values, ", "));
}

std::vector<Quantity> quantities_of(const std::string& field, const Rows& rows) {
    const std::string least = field + "_min";
    const std::string most = field + "_max";
    if (std::ranges::all_of(rows, [&](const Json* row) { return field_of(*row, least) == field_of(*row, most); }))
        return {{field}};
    return {{field, "median " + heading_text(field)},
            {.field = least, .is_spread = true},
            {.field = most, .is_spread = true}};
}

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

std::vector<Group> group_by(const Rows& rows, const FieldNames& fields) {
    std::vector<Group> groups;
    std::map<std::string, std::size_t> places;
    for (const Json* row : rows) {
        const auto [place, is_new] = places.emplace(label_text(*row, fields), groups.size());
        if (is_new) groups.push_back({place->first, {}});
        groups[place->second].rows.push_back(row);
    }
    return groups;
}

std::string one_line(std::string_view text) { return std::string(detail::trim(detail::blank_controls(text))); }

}  // namespace zermelo::experiment
