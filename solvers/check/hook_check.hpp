#pragma once

#include "check/position_graph.hpp"

// A wrong hook makes a solver give wrong answers without any sign. So this works out exact values by the plain rules,
// backwards from the ends of the game, and holds each hook against them.
namespace zermelo::solvers {

// Compares what the hooks say with exact values, wherever the graph holds all that follows from a position: for each
// technique alone, and then for all together. The graph has no cycle. Adds to `check`.
// It leaves out the techniques that have a `skipped` hook.
void check_hooks(PositionGraph& graph, const std::vector<PositionGraph::Id>& components, unsigned skipped,
                 GameCheck& check);

}  // namespace zermelo::solvers
