#pragma once

#include <mutex>

#include "line/line_bundles.hpp"
#include "line/line_rules.hpp"
#include "zermelo/detail/game_of.hpp"

// The boards that cell networks read.
namespace zermelo::catalog {

// Calls `use` with the typed game if it is a line game of one of these capacities, without gravity or misère.
template <int... Capacities>
void with_plain_lines(std::integer_sequence<int, Capacities...> /*capacities*/, const Game& game, auto use) {
    const auto try_rules = [&](const auto* typed) {
        if (typed != nullptr && typed->rules().estimates_effort()) use(*typed);
    };
    (try_rules(dynamic_cast<const GameOf<games::LineRules<Capacities>>*>(&game)), ...);
}

// Many threads may call it, as long as the rules last. The first call works out the bundles.
template <template <int> class Board, int Capacity>
std::function<Board<Capacity>()> board_maker(const games::LineRules<Capacity>& rules) {
    struct Shared {
        std::once_flag once;
        std::optional<games::LineBundles> bundles;
    };
    return [&rules, shared = std::make_shared<Shared>()] {
        std::call_once(shared->once, [&] { shared->bundles.emplace(rules.board().hypergraph); });
        return Board<Capacity>(rules.board(), rules.table(), *shared->bundles);
    };
}

}  // namespace zermelo::catalog
