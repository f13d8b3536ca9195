#include "line/line_board.hpp"

#include <algorithm>

namespace zermelo::games {

LineBoard::LineBoard(const Topology& topology, int k)
    : hypergraph{topology.cells(), topology.lines(k)}, layout(topology.layout()) {
    std::vector<Line>& lines = hypergraph.lines;
    std::ranges::sort(lines);
    lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
    for (Cell cell = 0; cell < cells(); ++cell) cell_names.push_back(topology.cell_name(cell));
    group = ListedGroup::of(automorphisms(hypergraph, Colours(cells())));
}

}  // namespace zermelo::games
