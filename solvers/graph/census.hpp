#pragma once

#include <array>

#include "graph/big_count.hpp"
#include "graph/traversal.hpp"

// Counts the positions and the complete games that follow from a start. The games from a position are the sum of those
// from its children, so each class of positions is visited once and its counts are kept. A class has as many positions
// as the order of the symmetry group, divided by that of a member's stabiliser.
namespace zermelo::solvers {

// All that can follow from a position, itself included.
struct Census {
    BigCount positions;
    std::uint64_t classes = 0;      // positions up to the symmetries of the start
    std::array<BigCount, 3> games;  // by Outcome
};

// Visits each class once. Throws Stopped, also if the classes do not fit in `memory` bytes.
Census take_census(Traversal& traversal, std::size_t memory);

}  // namespace zermelo::solvers
