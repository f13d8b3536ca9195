#pragma once

#include "retrograde/classes.hpp"
#include "search/budget.hpp"

namespace zermelo::solvers {

// A number of classes that one ply from `start` almost surely has at least. It samples random games until the number
// has stopped growing, or is above `enough`. Throws Stopped.
std::uint64_t least_classes(Classes& classes, const Position& start, std::uint64_t enough, Budget& budget);

}  // namespace zermelo::solvers
