#include "catalog/zones.hpp"

#include "catalog/catalog.hpp"
#include "catalog/zones_definition.hpp"
#include "zones/cell_self_play.hpp"

namespace zermelo::catalog {
namespace {

constexpr int least_cells = 100;

// Calls `use` with the game's rules if it has zones, and returns whether it did.
template <int... Capacities>
bool with_rules_of(const Game& game, auto use) {
    const auto try_rules = [&](const auto* typed) {
        if (typed == nullptr) return false;
        const games::LineBoard& board = typed->rules().board();
        if (board.gravity || board.rule == games::LineRule::misere || board.cells() < least_cells) return false;
        use(*typed);
        return true;
    };
    return (try_rules(dynamic_cast<const GameOf<games::LineRules<Capacities>>*>(&game)) || ...);
}

bool with_rules(const Game& game, auto use) { return with_rules_of<128, 256, 384>(game, use); }

solvers::CellSelfPlayer self_play_of(const std::shared_ptr<const Game>& game) {
    solvers::CellSelfPlayer player;
    with_rules(*game, [&](const auto& typed) {
        player = [game, make_board = board_maker(typed.rules())](const solvers::CellNetwork& network,
                                                                 solvers::Dice& dice, std::size_t count) {
            return std::make_unique<solvers::CellSelfPlay<decltype(make_board())>>(make_board(), network, dice)
                ->play(count);
        };
    });
    return player;
}

}  // namespace

bool has_zones(const Game& game) {
    return with_rules(game, [](const auto& /*typed*/) {});
}

std::unique_ptr<solvers::Search> make_zone_search(const Game& game, const solvers::SearchOptions& options) {
    std::unique_ptr<solvers::Search> search;
    if (options.solver == solvers::Solver::dfpn &&
        Question{.switches = options.game_switches}.uses(games::line_technique("passes")))
        with_rules(game, [&](const auto& typed) { search = zone_search_of(typed, options); });
    return search;
}

std::vector<solvers::CellSelfPlayer> self_plays_of(const std::shared_ptr<const Game>& game) {
    std::vector<solvers::CellSelfPlayer> players{self_play_of(game)};
    const detail::Registry registry = make_registry();
    for (const char* spec : {"plane12:k=5", "torus11:k=5", "plane10:k=5,rule=maker-breaker",
                             "torus10:k=5,rule=maker-breaker", "plane10:k=4"})
        players.push_back(self_play_of(registry.make_game(spec)));
    return players;
}

}  // namespace zermelo::catalog
