#pragma once

#include "section.hpp"

namespace zermelo::experiment {

inline constexpr std::size_t most_runs = 100'000;

// The runs that the [[run]] tables come to, in order. Batches are found in `folder`. Throws Error.
std::vector<Run> read_runs(const std::vector<Section>& tables, const std::filesystem::path& folder,
                           const std::vector<std::string>& outside_plugins);

}  // namespace zermelo::experiment
