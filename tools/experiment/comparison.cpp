#include "comparison.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "row.hpp"

namespace zermelo::experiment {
namespace {

using Kind = Finding::Kind;

std::string say_value(const Json& row, std::string_view field) {
    const Json* value = find_field(row, field);
    if (value != nullptr && !value->is_null()) return json_text(*value);
    if (is_unknown(row)) return fmt::format("unknown (stopped by {})", text_of(row.at("stopped")));
    return value != nullptr ? "null" : "absent";
}

// Whether the same program would make this row again, node for node.
bool is_repeatable(const Json& row) {
    const bool was_cut_by_time =
        field_of(row, "stopped") == "time" || (row.contains("time_limit") && field_of(row, "line_complete") == false);
    return row.value("threads", Json(1)) == 1 && !was_cut_by_time;
}

class RowComparison {
public:
    RowComparison(const Run& run, const Json& earlier, const Json& row, std::string_view earlier_name)
        : run_(run), earlier_(earlier), row_(row), earlier_name_(earlier_name) {}

    Findings findings() const {
        FieldNames answers{"game", "position", "to_move"};
        answers.insert(answers.end(), run_.command->fields.answers.begin(), run_.command->fields.answers.end());
        Findings all;
        for (const std::string& field : answers) {
            if (differs(field)) all.push_back(finding(kind_of_answer(field), field));
        }
        for (const std::string& field : run_.command->fields.signature) {
            if (differs(field)) all.push_back(finding(Kind::signature, field));
        }
        for (const std::string& field : run_.command->fields.later) {
            if (earlier_.contains(field) && differs(field)) all.push_back(finding(Kind::signature, field));
        }
        if (differs("stopped")) all.push_back(finding(Kind::signature, "stopped"));
        if (all.empty()) return all;

        // The lesser ones follow from the gravest.
        const Kind gravest = std::ranges::min(all, {}, &Finding::kind).kind;
        if (gravest == Kind::signature && !(is_repeatable(earlier_) && is_repeatable(row_))) return {};
        std::erase_if(all, [&](const Finding& one) { return one.kind != gravest; });
        if (gravest != Kind::wrong) all.erase(all.begin() + 1, all.end());
        return all;
    }

private:
    bool differs(std::string_view field) const { return field_of(earlier_, field) != field_of(row_, field); }

    // A run that was stopped has proved less, but what it has proved must hold.
    Kind kind_of_answer(std::string_view field) const {
        const Json before = field_of(earlier_, field);
        const Json now = field_of(row_, field);
        if (field == "possible" && (is_unknown(earlier_) || is_unknown(row_))) {
            const auto is_still_possible = [&](const Json& outcome) {
                return std::find(now.begin(), now.end(), outcome) != now.end();
            };
            if (std::none_of(before.begin(), before.end(), is_still_possible)) return Kind::wrong;
            return is_unknown(earlier_) ? Kind::signature : kind_of_loss();
        }
        if (now.is_null() && is_unknown(row_)) return kind_of_loss();
        if (before.is_null() && is_unknown(earlier_)) return Kind::signature;
        // A field that an earlier release did not have.
        return find_field(earlier_, field) == nullptr ? Kind::signature : Kind::wrong;
    }

    Kind kind_of_loss() const { return row_.at("stopped") == "time" ? Kind::late : Kind::lost; }

    Finding finding(Kind kind, std::string_view field) const {
        return {kind,
                fmt::format("{}: {} is {}, but {} has {}.", describe(run_), field, say_value(row_, field),
                            earlier_name_, say_value(earlier_, field)),
                run_.number,
                field,
                field_of(earlier_, field),
                field_of(row_, field)};
    }

    const Run& run_;
    const Json& earlier_;
    const Json& row_;
    std::string_view earlier_name_;
};

}  // namespace

std::string_view name(Finding::Kind kind) {
    switch (kind) {
        case Kind::error: return "error";
        case Kind::wrong: return "wrong";
        case Kind::expect: return "expect";
        case Kind::lost: return "lost";
        case Kind::late: return "late";
        case Kind::unmatched: return "unmatched";
        case Kind::signature: return "signature";
        default: return "note";
    }
}

Findings compare_with_expected(const Run& run, const Json& row) {
    Findings findings;
    for (const auto& expected : run.expect.items()) {
        const std::string& field = expected.key();
        const Json actual = field_of(row, field);
        if (is_value(actual, expected.value())) continue;
        findings.push_back({Kind::expect,
                            fmt::format("{}: {} is {}, but the file expects {}.", describe(run), field,
                                        say_value(row, field), json_text(expected.value())),
                            run.number, field, expected.value(), actual});
    }
    return findings;
}

Findings faults_in(const Run& run, const Json& row) {
    Findings findings = compare_with_expected(run, row);
    if (field_of(row, "proof_valid") == false) {
        findings.push_back(
            {Kind::wrong,
             fmt::format("{}: its proof is rejected: {}", describe(run), text_of(field_of(row, "proof_fault"))),
             run.number, "proof_valid", true, false});
    }
    return findings;
}

Findings compare_rows(const Run& run, const Json& earlier, const Json& row, std::string_view earlier_name) {
    return RowComparison(run, earlier, row, earlier_name).findings();
}

std::vector<std::string> changed_inputs(const Run& run, const Json& row) {
    const Json& recorded = row.at("provenance").at("inputs");
    std::vector<std::string> changed;
    for (const auto& input : run.inputs.items()) {
        // Of a batch only the run's own entry matters, and that is among its options.
        if (field_of(run.options, "batch") == input.key()) continue;
        if (recorded.value(input.key(), Json()) != input.value()) changed.push_back(input.key());
    }
    return changed;
}

}  // namespace zermelo::experiment
