#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "zermelo/topology.hpp"

namespace zermelo::games {

struct Hypergraph {
    int cells = 0;
    std::vector<Line> lines;  // sorted, and no two equal
};

// The image of each cell.
using Permutation = std::vector<std::uint16_t>;

// A number for each cell. A symmetry maps each cell to one of the same colour.
using Colours = std::vector<int>;

struct Automorphisms {
    std::string order;  // exact, in decimal
    std::vector<Permutation> generators;
    std::vector<Cell> orbits;  // for each cell, the least cell of its orbit
};

// The permutations of the cells that keep the lines and the colours.
Automorphisms automorphisms(const Hypergraph& hypergraph, const Colours& colours);

// Finds one colouring for each class under the automorphisms of a coloured hypergraph, without listing the group.
class Canoniser {
public:
    Canoniser(Hypergraph hypergraph, Colours fixed);

    // An automorphism that takes `colours` to the chosen member of its class. They must tell the fixed colours apart.
    Permutation to_representative(const Colours& colours) const;

private:
    Hypergraph hypergraph_;
    Colours fixed_;
    std::vector<Cell> cell_labelled_;  // by canonical label
};

}  // namespace zermelo::games
