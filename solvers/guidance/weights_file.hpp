#pragma once

#include <string>
#include <string_view>

#include "guidance/network.hpp"
#include "zermelo/detail/game.hpp"

// A network as bytes. docs/formats.md has the format.
namespace zermelo::solvers {

// No file of weights is larger.
inline constexpr std::size_t most_weights_bytes = std::size_t{1} << 20;

std::string write_weights(const Network& network, const Game& game);

// Weights serve every game of one name, whatever its parameters. Throws Error with the cause.
Network read_weights(std::string_view file, const Game& game);

}  // namespace zermelo::solvers
