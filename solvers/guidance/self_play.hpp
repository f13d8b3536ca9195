#pragma once

#include <vector>

#include "guidance/sample.hpp"
#include "guidance/training.hpp"
#include "zermelo/detail/game.hpp"

// Makes training samples by temporal-difference learning, without a solver. The network plays against itself, and each
// position learns from the forecasts for its children and from how the game went on. Fine-tuning on 475,000
// verdicts and proof sizes from a solver made searches of Ultimate take 2% to 9% more nodes.
namespace zermelo::solvers {

// Replaces `samples` by `count` positions from games that `network` plays against itself, in random order. Each one's
// target is the network's own view one ply further on, backed up from the end of the game. Throws Error.
void self_play(const Game& game, const Syllabus& syllabus, const Network& network, Dice& dice, std::size_t count,
               std::vector<Sample>& samples);

}  // namespace zermelo::solvers
