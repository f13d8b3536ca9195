#pragma once

#include <string>
#include <vector>

namespace zermelo {

// Cells are numbered from 0, row by row from the top left.
using Cell = int;

// A set of cells, in ascending order.
using Line = std::vector<Cell>;

// How to draw the cells.
struct Layout {
    int width = 0;
    int height = 0;
};

// A board: its cells and its lines. It is asked once, when a game is set up.
class Topology {
public:
    virtual ~Topology() = default;

    virtual int cells() const = 0;
    // What people call the cell, such as "b2". Its number always works too.
    virtual std::string cell_name(Cell cell) const = 0;
    // The lines of k cells, in any order. Equal sets count once.
    virtual std::vector<Line> lines(int k) const = 0;
    virtual Layout layout() const = 0;
};

}  // namespace zermelo
