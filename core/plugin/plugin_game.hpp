#pragma once

#include <memory>

#include "zermelo/detail/load_plugin.hpp"
#include "zermelo/plugin_abi.h"

namespace zermelo::detail {

// The game that `table` makes of `spec`. `kind` was read from that table, which has been checked. Throws Error.
std::unique_ptr<Game> make_plugin_game(const zermelo_game& table, const GameKind& kind, const Spec& spec,
                                       BoardServices services);

}  // namespace zermelo::detail
