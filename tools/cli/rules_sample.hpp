#pragma once

#include "zermelo/detail/registry.hpp"

namespace zermelo::cli {

// A digest of random games from `position`, or nothing if the game needs no plugin. It tells most changes of a plugin's
// rules from a mere new build. Stored files hold it, so it must stay as docs/checkpoints.md defines it.
std::string sample_of_rules(const detail::Recipe& recipe, const Game& game, const Position& position);

}  // namespace zermelo::cli
