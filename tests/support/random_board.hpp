#pragma once

#include "zermelo/detail/registry.hpp"

namespace zermelo::test {

// `random9:seed=5` is a seeded hypergraph on 9 cells, with columns. Its lines differ in length, may lie within one
// another, and on every second board have a symmetry.
detail::TopologyKind random_board_kind();

// A line game on such a board. The seed also picks the rule, and whether there is gravity.
std::string random_line_game(int cells, int seed);

}  // namespace zermelo::test
