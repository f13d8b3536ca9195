#pragma once

#include <optional>

#include "output/tables.hpp"

// The files that are made from a record, one source file each. In all of them a user's text stays text.
namespace zermelo::experiment {

std::string csv_of(const std::vector<Json>& rows);

// `plots` are those that were drawn.
std::string markdown_of(const Experiment& experiment, const std::vector<Json>& rows,
                        const std::vector<const Plot*>& plots);

// For \input. It needs no package.
std::string latex_of(const Experiment& experiment, const std::vector<Json>& rows);

// Empty if no row has a point to draw. Throws Error if gnuplot is missing, or fails.
std::optional<std::string> svg_of(const Plot& plot, const std::vector<Json>& rows);

}  // namespace zermelo::experiment
