#pragma once

#include <utility>

#include "line/gravity_weights.hpp"
#include "line/line_board.hpp"
#include "zermelo/detail/registry.hpp"

namespace zermelo::games {

template <int Capacity>
class LineRules;

// The widths of bitboard that line games are built for. A game takes the narrowest that holds its board.
using LineCapacities = std::integer_sequence<int, 32, 64, 128, 256, 384>;

// The line games on a kind of topology, under its name: by default with `usual_rule`. They refer to `weights`,
// which must outlive them, so that the tuner can change those between searches.
detail::GameKind line_game_kind(const detail::TopologyKind& topology, LineRule usual_rule = LineRule::normal,
                                const std::string& title = "", const GravityWeights& weights = fitted_weights);

}  // namespace zermelo::games
