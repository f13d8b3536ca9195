#pragma once

#include <memory>

#include "cli/arguments.hpp"
#include "search/search.hpp"

// Files of weights, as commands read them. Both throw Error.
namespace zermelo::cli {

void require_features(const Game& game);

// Those of --weights, or null if it is not given.
std::shared_ptr<const solvers::Network> read_weights(const Arguments& arguments, const Game& game);

}  // namespace zermelo::cli
