#include "check/cycles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/strong_components.hpp>
#include <unordered_set>

#include "zermelo/detail/search_path.hpp"

namespace zermelo::solvers {

using Id = PositionGraph::Id;

// Tarjan's algorithm closes a component only after all that it leads to.
std::vector<Id> components_of(const PositionGraph& graph) {
    boost::adjacency_list<> links(graph.size());
    for (const Id id : graph.order()) {
        for (const PositionGraph::Edge edge : graph[id].edges) {
            if (edge.to != PositionGraph::unexplored) boost::add_edge(id, edge.to, links);
        }
    }
    std::vector<Id> components(graph.size());
    boost::strong_components(links, components.data());
    return components;
}

std::vector<Move> find_cycle(PositionGraph& graph, const std::vector<Id>& components) {
    std::vector<Move> best;
    for (const Id id : graph.order()) {
        const std::size_t depth = graph.focus_on(id).depth;
        if (!best.empty() && depth + 1 >= best.size()) break;
        const std::vector<Move> loop = shortest_way(
            graph, id, best.empty() ? graph.size() : best.size() - depth - 1,
            [&](Id next) { return components[next] == components[id]; }, [&](Id next) { return next == id; });
        if (loop.empty()) continue;
        best = graph.moves_to(id);
        best.insert(best.end(), loop.begin(), loop.end());
    }
    return best;
}

std::optional<Fault> find_endless_play(const PositionGraph& graph, const std::vector<Id>& components) {
    std::vector<Id> last_first = graph.order();
    std::ranges::sort(last_first, {}, [&](Id id) { return components[id]; });
    std::vector<int> heights(graph.size());
    std::vector<PositionGraph::Edge> longest(graph.size());
    for (const Id id : last_first) {
        for (const PositionGraph::Edge edge : graph[id].edges) {
            if (edge.to == PositionGraph::unexplored || heights[edge.to] < heights[id]) continue;
            heights[id] = heights[edge.to] + 1;
            longest[id] = edge;
        }
    }
    if (heights[0] <= detail::max_plies) return std::nullopt;
    Fault fault{"endless",
                fmt::format("play goes on for more than {} plies, the most that Zermelo follows.", detail::max_plies),
                {}};
    for (Id id = 0; fault.moves.size() <= detail::max_plies; id = longest[id].to)
        fault.moves.push_back(longest[id].move);
    return fault;
}

std::vector<Move> shortest_way(const PositionGraph& graph, Id from, std::size_t most,
                               const std::function<bool(Id)>& allowed, const std::function<bool(Id)>& wanted) {
    struct Step {
        Id node;
        std::size_t previous;
        Move move;
        std::size_t length;
    };
    std::vector<Step> steps{{from, 0, 0, 0}};
    std::unordered_set<Id> seen;
    for (std::size_t i = 0; i < steps.size() && steps[i].length < most; ++i) {
        for (const PositionGraph::Edge edge : graph[steps[i].node].edges) {
            if (edge.to == PositionGraph::unexplored || !allowed(edge.to) || !seen.insert(edge.to).second) continue;
            steps.push_back({edge.to, i, edge.move, steps[i].length + 1});
            if (!wanted(edge.to)) continue;
            std::vector<Move> moves;
            for (std::size_t at = steps.size() - 1; at != 0; at = steps[at].previous) moves.push_back(steps[at].move);
            std::ranges::reverse(moves);
            return moves;
        }
    }
    return {};
}

}  // namespace zermelo::solvers
