#pragma once

#include <optional>
#include <string>
#include <vector>

#include "symmetry/automorphisms.hpp"
#include "symmetry/listed_group.hpp"
#include "zermelo/topology.hpp"

namespace zermelo::games {

// All that a line game keeps of its topology.
struct LineBoard {
    LineBoard(const Topology& topology, int k);

    int cells() const { return hypergraph.cells; }

    Hypergraph hypergraph;
    Layout layout;
    std::vector<std::string> cell_names;
    std::optional<ListedGroup> group;  // empty if there are too many symmetries to list
};

}  // namespace zermelo::games
