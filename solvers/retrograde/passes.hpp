#pragma once

#include "retrograde/layer.hpp"

// The two passes of retrograde analysis (Ströhlein 1970; Thompson 1986), over one layer. The forward pass finds the
// positions that play reaches. The backward pass finds their values, from those of the next layer.
namespace zermelo::solvers {

// What the forward pass has found in a layer.
struct LayerCensus {
    std::uint64_t classes = 0;
    std::uint64_t positions = 0;
    std::uint64_t inner_moves = 0;  // those that stay in the layer

    void add(const LayerCensus& other) {
        classes += other.classes;
        positions += other.positions;
        inner_moves += other.inner_moves;
    }
};

// Adds all that follows from the ranks in `layer` to it, or to `next`, and numbers the slots of `layer`.
LayerCensus walk_layer(Workers& workers, Layer& layer, Layer& next);

// These two fill in codes, from those of `next`. They throw Error if a win takes more than max_plies.

// For a block of a layer without inner moves, so that the layer need not be in memory.
tablebase::Tally solve_block(const Worker& worker, tablebase::Block& block, const Layer& next);
// For any whole layer.
tablebase::Tally solve_layer(Workers& workers, Layer& layer, const Layer& next, const LayerCensus& census);

// The most that `solve_layer` takes beside the two layers, in bytes.
std::size_t memory_for_inner_moves(const LayerCensus& census);

}  // namespace zermelo::solvers
