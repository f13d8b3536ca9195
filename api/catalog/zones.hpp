#pragma once

#include "search/search.hpp"
#include "zones/cell_training.hpp"

// Where line games meet the zone search.
namespace zermelo::catalog {

// Whether it is a line game without gravity or misère, on a board that is large enough to gain by zones.
bool has_zones(const Game& game);

// Null unless the game has zones, and the options allow them.
std::unique_ptr<solvers::Search> make_zone_search(const Game& game, const solvers::SearchOptions& options);

// The self-players for `train_cells`. The first plays `game`, which must have zones. The rest play other sizes,
// surfaces and rules, so that the weights serve all.
std::vector<solvers::CellSelfPlayer> self_plays_of(const std::shared_ptr<const Game>& game);

}  // namespace zermelo::catalog
