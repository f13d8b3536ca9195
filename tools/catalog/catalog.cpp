#include "catalog/catalog.hpp"

#include "catalog/compiled_search.hpp"
#include "line/line_game.hpp"
#include "topologies/grid.hpp"
#include "ultimate/ultimate_game.hpp"

namespace zermelo::catalog {
namespace {

template <int... Capacities>
auto compiled_searches(std::integer_sequence<int, Capacities...> /*capacities*/) {
    return std::array{compiled_search<games::UltimateRules>, compiled_search<games::LineRules<Capacities>>...};
}

}  // namespace

detail::Registry built_in_games() {
    detail::Registry registry;
    for (const detail::TopologyKind& topology : games::grid_kinds()) {
        registry.add(topology);
        registry.add(games::line_game_kind(topology));
    }
    registry.add(games::ultimate_kind());
    return registry;
}

// Small boards are mostly draws, where every move has to be refuted and proof numbers only cost time. On large ones a
// depth-first search can lose itself below one bad move. Ultimate, with its 81 cells, is one of those.
solvers::Solver default_solver(const Game& game) {
    const int cells = game.board_facts().cells;
    return cells > 0 && cells <= 64 ? solvers::Solver::alphabeta : solvers::Solver::dfpn;
}

std::unique_ptr<solvers::Search> make_search(const Game& game, const solvers::SearchOptions& options) {
    for (const auto make : compiled_searches(games::LineCapacities{})) {
        if (std::unique_ptr<solvers::Search> search = make(game, options)) return search;
    }
    return solvers::make_erased_search(game, options);
}

}  // namespace zermelo::catalog
