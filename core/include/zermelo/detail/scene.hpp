#pragma once

#include <optional>
#include <string>
#include <vector>

#include "zermelo/position.hpp"
#include "zermelo/topology.hpp"

namespace zermelo {

// A position as cells in their places, for tools that draw it themselves. A game without a layout has none.
struct Scene {
    struct Spot {
        Place place;
        std::string name;
        char mark = '.';
        std::optional<Move> move = std::nullopt;  // the legal move that fills it, if there is just one
        bool is_on_line = false;                  // on one that ended the game
    };

    // One of the small boards of a nested game, which holds 3×3 spots.
    struct Region {
        std::string name;
        char mark = '.';  // its winner, or '#' if it is drawn
    };

    std::vector<Spot> spots;           // in reading order
    std::vector<Region> regions = {};  // the same
    Gluing left_right = Gluing::none;
    Gluing top_bottom = Gluing::none;
    bool has_gravity = false;
};

// A mark in an array.
constexpr std::int8_t cell_value(char mark) { return static_cast<std::int8_t>(mark == 'X' ? 1 : mark == 'O' ? -1 : 0); }

// A short word for some legal moves, to be drawn on the cells that they fill. Of those on one cell, the last is shown.
using Notes = std::vector<std::pair<Move, std::string>>;

}  // namespace zermelo
