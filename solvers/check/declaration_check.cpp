#include "check/declaration_check.hpp"

#include <fmt/format.h>

#include "zermelo/detail/drawing.hpp"

namespace zermelo::solvers {

std::optional<Fault> check_draws(PositionGraph& graph, const std::vector<Move>& cycle) {
    if (graph.game().allows_draws()) return std::nullopt;
    if (!cycle.empty()) return Fault{"draw", "play can be endless, but the game declares that it has no draws.", cycle};
    return graph.first_flaw("draw", [&](const Position& /*position*/, PositionGraph::Id id) -> std::string {
        if (graph[id].outcome != Outcome::draw) return "";
        return fmt::format("{}.", detail::flaw_in_end(graph.game().declarations(), Outcome::draw, 0));
    });
}

std::optional<Fault> check_scores(PositionGraph& graph) {
    const Game& game = graph.game();
    const Declarations declared{.most_score = game.declarations().most_score};
    return graph.first_flaw("score", [&](const Position& position, PositionGraph::Id id) -> std::string {
        const std::optional<Outcome> outcome = graph[id].outcome;
        const char* flaw = outcome ? detail::flaw_in_end(declared, *outcome, game.score(position)) : nullptr;
        return flaw == nullptr ? "" : fmt::format("{}: {:+}.", flaw, game.score(position));
    });
}

std::optional<Fault> check_pictures(PositionGraph& graph) {
    const Game& game = graph.game();
    if (game.declarations().board.cells == 0) return std::nullopt;
    return graph.first_flaw("picture", [&](const Position& position, PositionGraph::Id id) -> std::string {
        if (!graph[id].outcome && graph.legal_moves(position).empty()) return "";
        try {
            game.drawing().scene(position);
            return "";
        } catch (const Error& error) {
            return fmt::format("cannot be drawn: {}", error.what());
        }
    });
}

}  // namespace zermelo::solvers
