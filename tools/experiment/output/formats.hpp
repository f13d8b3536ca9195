#pragma once

#include <optional>

#include "comparison.hpp"
#include "output/tables.hpp"

// The files that are made from a record, one source file each. In all of them a user's text stays text.
namespace zermelo::experiment {

std::string csv_of(const Experiment& experiment, const std::vector<Json>& rows);

// `plots` are those that were drawn.
std::string markdown_of(const Experiment& experiment, const std::vector<Json>& rows,
                        const std::vector<const Plot*>& plots);

// For \input. It needs no package.
std::string latex_of(const Experiment& experiment, const std::vector<Json>& rows);

// Empty if no row has a point to draw. Throws Error if gnuplot is missing, or fails.
std::optional<std::string> svg_of(const Plot& plot, const std::vector<Json>& rows);

// The files that publishing would overwrite, though no experiment wrote them.
std::vector<std::filesystem::path> foreign_files(const Experiment& experiment, const std::filesystem::path& folder,
                                                 bool has_record);

// Writes the files that are made from the rows, and deletes the plots that no longer are. Returns what went wrong with
// any pivot or plot. Throws Error if a file cannot be written.
Findings publish(const Experiment& experiment, const std::vector<Json>& rows, const std::filesystem::path& folder);

}  // namespace zermelo::experiment
