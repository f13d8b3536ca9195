#include "topologies/cube.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "topologies/grid.hpp"
#include "zermelo/detail/board.hpp"

namespace zermelo::games {
namespace {

class Cube final : public Topology {
public:
    Cube(int side, int dimensions, int cells) : side_(side), dimensions_(dimensions), cells_(cells) {}

    int cells() const override { return cells_; }

    // Along a line each coordinate stays, rises or falls, and not all stay. So a line is a first cell and a stride.
    std::vector<Line> lines(int /*k*/) const override {
        if (side_ == 1) return {{0}};
        std::vector<std::pair<Cell, int>> courses{{0, 0}};
        for (int unit = 1; unit < cells_; unit *= side_) {
            std::vector<std::pair<Cell, int>> longer;
            for (const auto& [first, stride] : courses) {
                for (int at = 0; at < side_; ++at) longer.emplace_back(first + at * unit, stride);
                longer.emplace_back(first, stride + unit);
                longer.emplace_back(first + (side_ - 1) * unit, stride - unit);
            }
            courses = std::move(longer);
        }
        std::vector<Line> lines;
        for (const auto& [first, stride] : courses) {
            if (stride > 0) lines.push_back(run(first, stride));
        }
        return lines;
    }

    // As on a grid, after the layer if there are several: "2b3".
    std::string cell_name(Cell cell) const override {
        const Place place = place_of(cell);
        return fmt::format("{}{}{}", dimensions_ > 2 ? std::to_string(place.layer + 1) : "",
                           static_cast<char>('a' + place.x / 2), std::min(side_, cells_ / side_) - place.y);
    }

    Layout layout() const override {
        Layout layout;
        for (Cell cell = 0; cell < cells_; ++cell) layout.places.push_back(place_of(cell));
        return layout;
    }

    // Along the last axis.
    std::vector<Line> columns() const override {
        const int stride = cells_ / side_;
        std::vector<Line> columns;
        for (Cell bottom = cells_ - stride; bottom < cells_; ++bottom) columns.push_back(run(bottom, -stride));
        return columns;
    }

private:
    Place place_of(Cell cell) const { return {2 * (cell % side_), cell / side_ % side_, cell / side_ / side_}; }

    Line run(Cell first, int stride) const {
        Line line;
        for (int i = 0; i < side_; ++i) line.push_back(first + i * stride);
        return line;
    }

    int side_;
    int dimensions_;
    int cells_;
};

Board make_cube(const Spec& spec) {
    const int side = spec.integer("n");
    const int dimensions = spec.integer("d");
    std::int64_t cells = 1;
    for (int i = 0; i < dimensions; ++i) cells *= side;
    if (cells > detail::most_cells) {
        throw Error(fmt::format("{}: it has {} cells, and the limit is {}.", spec.text(), cells, detail::most_cells));
    }
    const Cube cube(side, dimensions, static_cast<int>(cells));
    return detail::checked_board(cube, side, spec.text());
}

}  // namespace

detail::TopologyKind cube_kind() {
    return {{"cube",
             "a cube of n^d cells, with lines of n",
             {Parameter::size("n", "cells along an edge", 3, 1, Grid::longest_side),
              Parameter::number("d", "dimensions", 3, 1, 8)}},
            make_cube};
}

}  // namespace zermelo::games
