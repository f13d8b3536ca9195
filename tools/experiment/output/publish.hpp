#pragma once

#include "comparison.hpp"

namespace zermelo::experiment {

// The files that publishing would overwrite, though no experiment wrote them.
std::vector<std::filesystem::path> foreign_files(const Experiment& experiment, const std::filesystem::path& folder,
                                                 bool has_record);

// Writes the files that are made from the rows, and deletes the plots that no longer are. Returns what went wrong with
// any pivot or plot. Throws Error if a file cannot be written.
Findings publish(const Experiment& experiment, const std::vector<Json>& rows, const std::filesystem::path& folder);

}  // namespace zermelo::experiment
