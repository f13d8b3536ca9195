#pragma once

#include "experiment.hpp"

namespace zermelo::experiment {

// Something that a run did, and that its user should hear of.
struct Finding {
    enum class Kind {
        error,      // the command refused it, or failed
        wrong,      // two answers contradict each other
        expect,     // a field is not as the file expects
        lost,       // the record has an answer, but now a limit comes first
        late,       // the same with a time limit, which says more of the machine than of the program
        unmatched,  // the file and the record do not have the same runs
        signature,  // the answer stands, but one thread's search has changed
        note,
    };

    Kind kind;
    std::string message;
    Json run = {};  // its number
    Json field = {};
    Json expected = {};
    Json actual = {};
};

using Findings = std::vector<Finding>;

std::string_view name(Finding::Kind kind);

// The fields of a row that are not as its run expects.
Findings compare_with_expected(const Run& run, const Json& row);
// The same, and a proof that the checker has rejected.
Findings faults_in(const Run& run, const Json& row);

// How a row differs from an earlier one of the same run. Messages call that one `earlier_name`. Times are not compared.
Findings compare_rows(const Run& run, const Json& earlier, const Json& row, std::string_view earlier_name);

// The files that a run reads, and that have changed since its row was made.
std::vector<std::string> changed_inputs(const Run& run, const Json& row);

// Of the rows that the repeats of one run have made.
Findings contradictions_among(const Run& run, const std::vector<Json>& rows);

// One row for them all. Its seconds and nodes are the medians, and each has its least and its greatest beside it.
Json median_row(std::vector<Json> rows);

}  // namespace zermelo::experiment
