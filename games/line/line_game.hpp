#pragma once

#include <utility>

#include "zermelo/detail/registry.hpp"

namespace zermelo::games {

template <int Capacity>
class LineRules;

// The widths of bitboard that line games are built for. A game takes the narrowest that holds its board.
using LineCapacities = std::integer_sequence<int, 32, 64, 128, 256, 384>;

// k in a row on a topology. Throws Error if the board has too many cells.
std::unique_ptr<Game> make_line_game(std::string spec, const Topology& topology, int k);

// The line games on a kind of topology, under its name.
detail::GameKind line_game_kind(const detail::TopologyKind& topology);

}  // namespace zermelo::games
