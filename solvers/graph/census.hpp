#pragma once

#include <array>

#include "graph/big_count.hpp"
#include "graph/traversal.hpp"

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
