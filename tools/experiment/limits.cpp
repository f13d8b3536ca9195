#include "limits.hpp"

#include <array>

#include "row.hpp"

namespace zermelo::experiment {
namespace {

constexpr std::array limit_names{"node_limit", "time_limit", "memory"};

// As the options of `count`, which has all three. Throws Error.
CountOptions limits_in(const Json& options) {
    Json given = Json::object();
    for (const char* name : limit_names) {
        if (options.contains(name)) given[name] = options[name];
    }
    return api::read_options<api::Request<CountOptions>>(given).options;
}

bool is_lower(const auto& limit, const auto& other) { return limit && (!other || limit < other); }

}  // namespace

std::string identity_without_limits(const Run& run) {
    return identity_without_limits(
        Json{{"command", run.command->name}, {"options", run.options}, {"occurrence", run.occurrence}});
}

std::string identity_without_limits(const Json& row) {
    Json options = row.at("options");
    for (const char* name : limit_names) options.erase(name);
    return identity_of(
        Json{{"command", row.at("command")}, {"options", options}, {"occurrence", row.value("occurrence", Json(1))}});
}

bool has_raised_limits(const Run& run, const Json& row) try {
    if (identity_of(run) == identity_of(row)) return false;
    const CountOptions now = limits_in(run.options);
    const CountOptions before = limits_in(row.at("options"));
    return !is_lower(now.node_limit, before.node_limit) && !is_lower(now.time_limit, before.time_limit) &&
           now.memory >= before.memory;
} catch (const Error&) {
    // The row was made on a machine with more memory than this one allows, or edited.
    return false;
}

bool has_met_a_limit(const Json& row) {
    const CountOptions limits = limits_in(row.at("options"));
    const auto reaches = [&](const std::string& field, const auto& limit) {
        return limit && row.value(field + "_max", field_of(row, field)) >= *limit;
    };
    const bool is_unchecked = field_of(row, "proof_nodes").is_number() && field_of(row, "proof_valid").is_null();
    return is_unknown(row) || is_unchecked || reaches("nodes", limits.node_limit) ||
           reaches("seconds", limits.time_limit);
}

Json with_limits_of(const Run& run, Json row) {
    row["options"] = run.options;
    for (const char* name : {"node_limit", "time_limit"}) {
        if (run.settings.contains(name)) {
            row[name] = run.settings[name];
        } else {
            row.erase(name);
        }
    }
    return row;
}

}  // namespace zermelo::experiment
