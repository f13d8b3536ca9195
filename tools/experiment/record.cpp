#include "record.hpp"

#include <fmt/format.h>

#include <set>

#include "console.hpp"
#include "limits.hpp"
#include "row.hpp"
#include "zermelo/detail/input_file.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::experiment {
namespace {

constexpr std::size_t most_record_mebibytes = 2048;

Json parse_row(std::string_view line) {
    // Copying and printing JSON recurse, and no row is nearly as deep as this.
    constexpr int deepest = 16;
    bool is_too_deep = false;
    const auto limit_depth = [&](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
        is_too_deep = is_too_deep || depth > deepest;
        return !is_too_deep;
    };
    const Json row = Json::parse(line, limit_depth, false);
    return is_too_deep || !row.is_object() ? Json() : row;
}

// What a kill in the middle of an append leaves.
bool is_start_of_row(std::string_view line) {
    constexpr std::string_view opening = R"({"run":)";
    return line.starts_with(opening) || opening.starts_with(line);
}

std::string_view fault_in(const Json& row) {
    const Json format = field_of(row, "format");
    if (format.is_number_integer() && format > record_format)
        return "its format is newer than this program's. Upgrade Zermelo";
    const bool is_whole = format == record_format && field_of(row, "command").is_string() &&
                          field_of(row, "options").is_object() && field_of(row, "provenance.inputs").is_object();
    return is_whole ? "" : "this is no row of a record. Mend or delete the line, or give another --out";
}

}  // namespace

Record::Record(std::filesystem::path folder, Access access, const std::vector<Run>& runs)
    : folder_(std::move(folder)), runs_(runs) {
    if (access == Access::write) {
        std::error_code fault;
        std::filesystem::create_directories(folder_, fault);
        if (fault) throw detail::WriteError(folder_, fault.value());
        lock_.emplace(path(), "experiment", "folder with --out");
    }
    if (exists()) take(read());
}

std::vector<Json> Record::read() {
    std::vector<Json> rows;
    const std::string text = detail::read_text_file(path(), most_record_mebibytes);
    const std::vector<std::string_view> lines = detail::split(text, "\n");
    ends_in_mid_line_ = !lines.back().empty();
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (detail::trim(lines[i]).empty()) continue;
        Json row = parse_row(lines[i]);
        if (row.is_null() && i + 1 == lines.size() && is_start_of_row(lines[i])) {
            shell::complain(
                fmt::format("{}, line {}: the row was cut short, and does not count.", path().string(), i + 1));
        } else if (const std::string_view fault = fault_in(row); !fault.empty()) {
            throw Error(fmt::format("{}, line {}: {}.", path().string(), i + 1, fault));
        } else {
            rows.push_back(std::move(row));
        }
    }
    return rows;
}

void Record::remember(const std::string& identity, Json row) {
    const auto [place, is_new] = places_.emplace(identity, rows_.size());
    if (is_new) rows_.emplace_back();
    rows_[place->second] = std::move(row);
}

// A run without a row of its own takes over one from a lower limit, and rather one that did not meet it. Runs that
// differ only in their limits are a study of those, and take over none.
void Record::take(const std::vector<Json>& rows) {
    std::map<std::string, const Run*> heirs;
    for (const Run& run : runs_) {
        const auto [heir, is_new] = heirs.emplace(identity_without_limits(run), &run);
        if (!is_new) heir->second = nullptr;
    }
    struct Lower {
        const Run* heir;
        const Json* row;
        bool has_met_it;
    };
    std::map<std::string, Lower> lower;  // by identity
    rows_.clear();
    places_.clear();
    for (const Json& row : rows) {
        const Run* heir = heirs[identity_without_limits(row)];
        if (heir != nullptr && has_raised_limits(*heir, row)) {
            lower[identity_of(row)] = {heir, &row, has_met_a_limit(row)};
        } else {
            remember(identity_of(row), row);
        }
    }
    for (const auto& [identity, one] : lower) {
        if (one.has_met_it) continue;
        find(*one.heir) == nullptr ? remember(identity_of(*one.heir), with_limits_of(*one.heir, *one.row))
                                   : remember(identity, *one.row);
    }
    for (const auto& [identity, one] : lower) {
        if (find(*one.heir) == nullptr) remember(identity_of(*one.heir), *one.row);
    }
}

const Json* Record::find(const Run& run) const {
    const auto place = places_.find(identity_of(run));
    return place == places_.end() ? nullptr : &rows_[place->second];
}

std::vector<const Json*> Record::strays() const {
    std::set<const Json*> claimed;
    for (const Run& run : runs_) claimed.insert(find(run));
    std::vector<const Json*> others;
    for (const Json& row : rows_) {
        if (!claimed.contains(&row)) others.push_back(&row);
    }
    return others;
}

void Record::add(const Json& row) {
    if (ends_in_mid_line_) replace_all(std::vector(rows_));
    detail::append_to_file(path(), json_text(row) + '\n');
    remember(identity_of(row), row);
}

void Record::replace_all(const std::vector<Json>& rows) {
    std::string text;
    for (const Json& row : rows) text += json_text(row) + '\n';
    detail::replace_file(path(), text);
    ends_in_mid_line_ = false;
    take(rows);
}

}  // namespace zermelo::experiment
