#pragma once

#include "cells/cell_sample.hpp"
#include "guidance/move_guide.hpp"
#include "zermelo/detail/game.hpp"

namespace zermelo::solvers {

// Makes at least `count` samples of a line game for the network of its `guide`, by walking down proofs from random
// openings. Throws Error.
std::vector<CellSample> play_for_moves(const Game& game, MoveGuide& guide, Dice& dice, std::size_t count);

}  // namespace zermelo::solvers
