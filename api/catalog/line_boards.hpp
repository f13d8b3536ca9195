#pragma once

#include "line/line_rules.hpp"
#include "zermelo/detail/game_of.hpp"

namespace zermelo::catalog {

// Calls `use` with the typed game if it is a line game of one of these capacities, without gravity or misère. Returns
// whether it is.
template <int... Capacities>
bool with_plain_lines(std::integer_sequence<int, Capacities...> /*capacities*/, const Game& game, auto use) {
    const auto try_rules = [&](const auto* typed) {
        const bool is_plain = typed != nullptr && typed->rules().is_plain();
        if (is_plain) use(*typed);
        return is_plain;
    };
    return (try_rules(dynamic_cast<const GameOf<games::LineRules<Capacities>>*>(&game)) || ...);
}

}  // namespace zermelo::catalog
