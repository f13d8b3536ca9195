#include "catalog/catalog.hpp"

#include <fmt/format.h>

#include <set>

#include "board/board_picture.hpp"
#include "board/pasted_board.hpp"
#include "catalog/cell_networks.hpp"
#include "catalog/compiled_search.hpp"
#include "catalog/line_boards.hpp"
#include "catalog/zones.hpp"
#include "guidance/learning_search.hpp"
#include "line/line_game.hpp"
#include "line/line_notation.hpp"
#include "line/rule_file.hpp"
#include "moving/moving_game.hpp"
#include "retrograde/retrograde.hpp"
#include "search/trial.hpp"
#include "topologies/cube.hpp"
#include "topologies/grid.hpp"
#include "ultimate/ultimate_game.hpp"
#include "zermelo/detail/knowledge.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::catalog {
namespace {

template <int... Capacities>
auto compiled_searches(std::integer_sequence<int, Capacities...> /*capacities*/) {
    return std::array{compiled_search<games::UltimateRules>, compiled_search<games::LineRules<Capacities>>...};
}

constexpr detail::BoardServices board_services{
    [](const Board& board) { return games::facts_of(board, false); },
    [](const Board& board, std::string_view text, const PasteOptions& options) {
        return games::retype_board(board, false, text, options);
    },
    [](const Board& board, const std::vector<std::string>& words) { return games::draw_words(board, words, false); }};

// Every topology is also the line game of its name.
void add_topology(detail::Registry& registry, const detail::TopologyKind& topology) {
    registry.add(topology);
    registry.add(games::line_game_kind(topology));
}

detail::Registry built_in_games() {
    detail::Registry registry(games::read_rule_file);
    for (const detail::TopologyKind& topology : games::grid_kinds()) add_topology(registry, topology);
    add_topology(registry, games::cube_kind());
    registry.add(games::ultimate_kind());
    registry.add(games::vanishing_kind());
    registry.add(games::morris_kind());
    registry.add_alias("tictactoe", "three in a row on 3×3", "plane", "w=3,h=3,k=3");
    registry.add_alias("qubic", "four in a row on 4×4×4", "cube", "n=4,d=3");
    registry.add_alias("connect4", "four in a row on 7×6, with gravity", "plane", "w=7,h=6,k=4,gravity=true");
    registry.add_alias("gomoku", "five or more in a row on 15×15", "plane", "w=15,h=15,k=5");
    return registry;
}

void add_plugin(detail::Registry& registry, detail::PluginEntry entry, const std::string& origin) {
    const detail::Plugin plugin = detail::load_plugin(entry, origin, board_services);
    for (const detail::TopologyKind& topology : plugin.topologies) add_topology(registry, topology);
    for (const detail::GameKind& game : plugin.games) registry.add(game);
}

std::unique_ptr<solvers::Search> make_forward_search(const Game& game, solvers::SearchOptions options) {
    if (options.tries_solvers) return solvers::make_trial(game, options);
    if (!options.guides) options.guides = guides_of(game);
    if (std::unique_ptr<solvers::Search> search = make_zone_search(game, options)) return search;
    for (const auto make : compiled_searches(games::LineCapacities{})) {
        if (std::unique_ptr<solvers::Search> search = make(game, options)) return search;
    }
    return solvers::make_erased_search(game, options);
}

}  // namespace

detail::Registry make_registry(const std::vector<std::string>& plugins, std::span<const detail::PluginEntry> own) {
    detail::Registry registry = built_in_games();
    for (const detail::PluginEntry entry : own) add_plugin(registry, entry, "this program");
    std::set<detail::PluginEntry> loaded;
    for (const std::string& file : plugins) {
        try {
            const detail::PluginEntry entry = detail::open_plugin(file);
            if (loaded.insert(entry).second) add_plugin(registry, entry, file);
        } catch (const Error& error) {
            throw Error(fmt::format("cannot load the plugin {}: {}", detail::quote(file), error.what()));
        }
    }
    return registry;
}

// Without estimates of effort, as under gravity and in misère, narrow games are mostly searches in which every move has
// to be refuted, and proof numbers only cost time. In wide ones a depth-first search can lose itself below one bad
// move. Ultimate, with its 81 first moves, is one of those.
solvers::Solver default_solver(const Game& game) {
    std::vector<Move> moves;
    game.moves(game.start(std::nullopt), moves);
    const bool estimates_effort = with_plain_lines(games::LineCapacities{}, game, [](const auto& /*typed*/) {});
    return estimates_effort || moves.size() > 64 ? solvers::Solver::dfpn : solvers::Solver::alphabeta;
}

std::unique_ptr<solvers::Search> make_search(const Game& game, solvers::SearchOptions options) {
    if (options.solver == solvers::Solver::retrograde) return solvers::make_retrograde(game, options);
    return solvers::make_learning_search(game, std::move(options),
                                         [&](const auto& given) { return make_forward_search(game, given); });
}

}  // namespace zermelo::catalog
