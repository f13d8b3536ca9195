#pragma once

#include <functional>
#include <string>

#include "cli/command.hpp"
#include "graph/traversal.hpp"

namespace zermelo::cli {

// Works out an answer and returns its text. It adds its fields to the report, which comes with those of the position.
using WalkAnswerer = std::function<std::string(solvers::Traversal& walk, Json& report)>;

// Reports `answer` for a walk from each position that the options give, with a progress line meanwhile. If a limit
// stops one, it says so and reports no number.
ExitCode walk_positions(const Invocation& call, const Game& game, const WalkAnswerer& answer);

// The same for a `list` that writes as it goes.
ExitCode list_positions(const Invocation& call, const Game& game, const std::function<void(solvers::Traversal&)>& list);

}  // namespace zermelo::cli
