#pragma once

#include "cells/cell_training.hpp"
#include "search/search.hpp"

// Where line games meet the zone search.
namespace zermelo::catalog {

// Whether it is a line game without gravity or misère, on a board that is large enough to gain by zones.
bool has_zones(const Game& game);

// Null unless the game has zones, and the options allow them.
std::unique_ptr<solvers::Search> make_zone_search(const Game& game, const solvers::SearchOptions& options);

// The game must have zones.
solvers::CellSelfPlayer zone_self_play_of(const std::shared_ptr<const Game>& game);

}  // namespace zermelo::catalog
