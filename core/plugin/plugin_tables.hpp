#pragma once

#include <memory>

#include "plugin/plugin_calls.hpp"
#include "zermelo/detail/game.hpp"
#include "zermelo/detail/ranking.hpp"
#include "zermelo/detail/symmetry.hpp"

// The host's side of a plugin's symmetries and ranks, from ABI 4. Each is null if the plugin has none, and uses the
// symmetries that leave `start` as it is. `game` and `calls` must outlive it.
namespace zermelo::detail {

std::unique_ptr<Symmetry> make_plugin_symmetry(const Game& game, const PluginCalls& calls, const Position& start);
std::unique_ptr<Ranking> make_plugin_ranking(const Game& game, const PluginCalls& calls, const Position& start);

}  // namespace zermelo::detail
