#pragma once

#include <string>
#include <string_view>

#include "ultimate/ultimate_rules.hpp"

// The other ways in which people write Ultimate's moves.
namespace zermelo::games {

// A move as two letters, or as two points of the compass. It need not be legal. Throws Error.
Move spelled_move(std::string_view text);

}  // namespace zermelo::games
