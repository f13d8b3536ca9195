#pragma once

#include <string>
#include <string_view>

#include "cells/cell_network.hpp"

// The bytes of a CellNetwork, as docs/formats.md describes them.
namespace zermelo::solvers {

std::string write_cell_weights(const CellNetwork& network);

// Throws Error, also if the weights are for the other task.
CellNetwork read_cell_weights(std::string_view file, CellTask task);

// The weights that are built in. `shapes` are for moves where lines overlap widely, as polyominoes do.
enum class ShippedWeights : std::uint8_t { zones, moves, shapes };

const CellNetwork& shipped_cell_network(ShippedWeights weights);

}  // namespace zermelo::solvers
