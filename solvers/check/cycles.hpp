#pragma once

#include "check/position_graph.hpp"

// The forward solvers need every game to end. A game has a cycle if a move stays within one strongly connected
// component of its graph of positions.
namespace zermelo::solvers {

// The strongly connected component of each node. No move leads to one with a higher number.
std::vector<PositionGraph::Id> components_of(const PositionGraph& graph);

// The shortest play that returns to a position, or no moves if there is none.
std::vector<Move> find_cycle(PositionGraph& graph, const std::vector<PositionGraph::Id>& components);

// Play that is longer than a search follows, if there is any. The graph has no cycle.
std::optional<Fault> find_endless_play(const PositionGraph& graph, const std::vector<PositionGraph::Id>& components);

// The fewest moves, from 1 to `most`, that lead from `from` through nodes that are `allowed` to one that is `wanted`.
// None if there are none.
std::vector<Move> shortest_way(const PositionGraph& graph, PositionGraph::Id from, std::size_t most,
                               const std::function<bool(PositionGraph::Id)>& allowed,
                               const std::function<bool(PositionGraph::Id)>& wanted);

}  // namespace zermelo::solvers
