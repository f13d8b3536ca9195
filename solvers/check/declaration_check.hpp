#pragma once

#include "check/position_graph.hpp"

namespace zermelo::solvers {

// Each gives the fault that is nearest to the start. `cycle` is one that the graph has, if any.
std::optional<Fault> check_draws(PositionGraph& graph, const std::vector<Move>& cycle);
std::optional<Fault> check_scores(PositionGraph& graph);
std::optional<Fault> check_pictures(PositionGraph& graph);

}  // namespace zermelo::solvers
