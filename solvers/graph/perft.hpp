#pragma once

#include "graph/big_count.hpp"
#include "graph/traversal.hpp"

// Perft counts the move sequences of a given length. It is the usual test of a move generator, since other programs
// publish the same counts.
namespace zermelo::solvers {

// The number of move sequences of exactly `plies` plies from the start. Little memory only slows it. Throws Stopped.
BigCount perft(Traversal& traversal, int plies, std::size_t memory);

}  // namespace zermelo::solvers
