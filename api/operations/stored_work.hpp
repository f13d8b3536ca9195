#pragma once

#include "checkpoint/checkpoint.hpp"
#include "operations/context.hpp"

// How proofs, checkpoints and journals name their positions, and are read back. All of it throws Error.
namespace zermelo::api {

// A text that reads back as the position. A game may have none.
std::string exact_text(const Game& game, const Position& position);

// A digest of random games from `position`, or nothing if the game needs no plugin. It tells most changes of a plugin's
// rules from a mere new build. Stored files hold it, so it must stay as docs/formats.md defines it.
std::string sample_of_rules(const catalog::Setup& setup, const Position& position, bool with_scores = false);

}  // namespace zermelo::api
