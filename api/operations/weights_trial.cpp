#include "operations/weights_trial.hpp"

#include <cmath>

#include "graph/playout.hpp"

namespace zermelo::api {

NodeRatio measure_weights(const Context& context, std::uint64_t seed) {
    constexpr int games = 24;
    constexpr std::uint64_t wanted_nodes = 1'000;
    constexpr std::uint64_t most_nodes = 20'000;  // a search that is cut off counts as this many

    const Game& game = context.game();
    solvers::SearchOptions trained = context.search_options;
    trained.solver = solvers::Solver::dfpn;
    trained.threads = 1;
    trained.memory = std::size_t{64} << 20;
    const auto with_weights = catalog::make_search(game, trained);
    const auto without = catalog::make_search(
        game, {.memory = trained.memory, .network = context.setup->network, .guides = context.setup->guides});
    const auto nodes_for = [&](solvers::Search& search, const Position& position) {
        solvers::Budget budget({.nodes = most_nodes, .stop = context.limits.stop});
        search.clear();
        solvers::evaluate(search, position, solvers::Goal::win, budget);
        return budget.nodes();
    };

    NodeRatio measured;
    double logs = 0;
    std::mt19937 random(seed);
    for (int played = 0; played < games; ++played) {
        std::vector<Position> line;
        solvers::play_randomly(game, game.start(std::nullopt), detail::max_plies, random,
                               [&](const Position& position, const auto&... /*more*/) { line.push_back(position); });
        // The hardest that is solved, going back from the end. A small game may have none as hard as is wanted.
        std::pair<std::uint64_t, const Position*> hardest{0, nullptr};
        for (std::size_t ply = line.size(); ply-- > 0 && hardest.first < wanted_nodes;) {
            const std::uint64_t nodes = nodes_for(*without, line[ply]);
            if (nodes == most_nodes) break;
            if (nodes > hardest.first) hardest = {nodes, &line[ply]};
        }
        if (hardest.second == nullptr) continue;
        logs += std::log(static_cast<double>(nodes_for(*with_weights, *hardest.second)) /
                         static_cast<double>(hardest.first));
        ++measured.samples;
    }
    if (context.limits.stop.stop_requested() || measured.samples == 0) return {};
    measured.ratio = std::round(1000 * std::exp(logs / measured.samples)) / 1000;
    return measured;
}

}  // namespace zermelo::api
