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

bool is_effort(std::string_view field) { return field == "seconds" || field == "nodes"; }

std::string effort_text(const Json& row, const std::string& field) {
    const std::string text = (is_unknown(row) ? "> " : "") + amount_text(field_of(row, field));
    const Json least = field_of(row, field + "_min");
    const Json most = field_of(row, field + "_max");
    return least == most ? text : fmt::format("{} ({}–{})", text, amount_text(least), amount_text(most));
}

}  // namespace

std::string cell_text(const Json& row, std::string_view field) {
    const Json value = field_of(row, field);
    if (value.is_number() && is_effort(field)) return effort_text(row, std::string(field));
    if (!value.is_null()) return field.starts_with("seconds_") ? amount_text(value) : text_of(value);
    const Json possible = field_of(row, "possible");
    const bool is_half_known = possible.size() == 2 && possible != Json{"X", "O"};
    if (field == "result" && is_half_known) return text_of(possible, " or ");
    const bool is_open =
        is_unknown(row) && field != "source" && (field != "plies" || field_of(row, "goal") == "distance");
    return is_open ? "unknown" : "";
}

std::optional<std::string> mean_text(const std::vector<const Json*>& rows, std::string_view field) {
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
        values.push_back(text.empty() ? "(none)" : text);
    }
    return fmt::format("{}", fmt::join(values, ", "));
}

std::vector<Group> group_by(const std::vector<const Json*>& rows, const FieldNames& fields) {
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
