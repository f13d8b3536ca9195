#include <algorithm>
#include <numeric>

#include "comparison.hpp"
#include "row.hpp"
#include "zermelo/detail/quantities.hpp"

namespace zermelo::experiment {
namespace {

// Of an even number, the mean of the middle two. Nodes stay whole, and seconds keep to microseconds.
Json median_of(const std::vector<Json>& sorted) {
    const Json& low = sorted[(sorted.size() - 1) / 2];
    const Json& high = sorted[sorted.size() / 2];
    if (low.is_number_integer() && high.is_number_integer())
        return std::midpoint(low.get<std::uint64_t>(), high.get<std::uint64_t>());
    return detail::to_microseconds(std::midpoint(low.get<double>(), high.get<double>()));
}

}  // namespace

Findings contradictions_among(const Run& run, const std::vector<Json>& rows) {
    // Each is held against the one that has proved most.
    const Json& fullest = *std::ranges::min_element(
        rows, {}, [](const Json& row) { return std::pair(is_unknown(row), field_of(row, "possible").size()); });
    for (const Json& row : rows) {
        Findings found = compare_rows(run, fullest, row, "another repeat");
        if (!found.empty() && found.front().kind == Finding::Kind::wrong) return found;
    }
    return {};
}

Json median_row(std::vector<Json> rows) {
    if (rows.size() == 1) return rows.front();
    // Where only some were stopped, the later of the middle two decides: the median is then not known either.
    std::ranges::sort(rows, {},
                      [](const Json& row) { return std::pair(is_unknown(row), row.at("seconds").get<double>()); });
    Json median = Json::object();
    for (const auto& field : rows[rows.size() / 2].items()) {
        const std::string& name = field.key();
        median[name] = field.value();
        if (name != "seconds" && name != "nodes") continue;
        std::vector<Json> values;
        for (const Json& row : rows) values.push_back(row.at(name));
        std::sort(values.begin(), values.end());
        median[name] = median_of(values);
        median[name + "_min"] = values.front();
        median[name + "_max"] = values.back();
    }
    return median;
}

}  // namespace zermelo::experiment
