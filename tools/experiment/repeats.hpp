#pragma once

#include "comparison.hpp"

// The rows that the repeats of one run have made.
namespace zermelo::experiment {

Findings contradictions_among(const Run& run, const std::vector<Json>& rows);

// One row for them all. Its seconds and nodes are the medians, and each has its least and its greatest beside it.
Json median_row(std::vector<Json> rows);

}  // namespace zermelo::experiment
