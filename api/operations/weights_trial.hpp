#pragma once

#include "operations/context.hpp"

namespace zermelo::api {

struct NodeRatio {
    std::optional<double> ratio;  // empty without samples, or after a signal
    int samples = 0;
};

// The nodes that dfpn takes with the context's weights, over those that it takes by the game's own estimates: a
// geometric mean over positions from random games, of which each is the latest that takes some work.
NodeRatio measure_weights(const Context& context, std::uint64_t seed);

}  // namespace zermelo::api
