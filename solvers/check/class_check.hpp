#pragma once

#include "check/position_graph.hpp"

// Tests the hooks of tables. Each gives the fault that is nearest to the start, if the game has the hook.
namespace zermelo::solvers {

std::optional<Fault> check_symmetries(PositionGraph& graph);
// It needs sound symmetries.
std::optional<Fault> check_ranks(PositionGraph& graph);

}  // namespace zermelo::solvers
