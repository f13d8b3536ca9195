#pragma once

#include <string>

#include "zones/cell_network.hpp"

// The file of a CellNetwork, which serves every line game. docs/formats.md has its layout.
namespace zermelo::solvers {

std::string write_cell_weights(const CellNetwork& network);
// Throws Error.
CellNetwork read_cell_weights(std::string_view file);

// Those of line.weights. docs/solvers.md has the command that made them.
const CellNetwork& shipped_cell_network();

}  // namespace zermelo::solvers
