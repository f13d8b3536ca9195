#include "topologies/grid.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace zermelo::games {
namespace {

// Brings a coordinate that has left the board back onto it. False at an edge that is not glued.
bool cross(int& coordinate, int size, Gluing gluing) {
    if (coordinate >= 0 && coordinate < size) return true;
    coordinate = (coordinate + size) % size;
    return gluing != Gluing::none;
}

detail::TopologyKind grid_kind(std::string name, std::string summary, Gluing left_right, Gluing top_bottom) {
    const auto side = [](const char* key, const char* meaning) {
        return Parameter{
            .name = key, .summary = meaning, .fallback = "3", .least = 1, .most = Grid::longest_side, .is_size = true};
    };
    return {std::move(name), std::move(summary), {side("w", "width"), side("h", "height")}, [=](const Spec& spec) {
                return std::make_unique<Grid>(spec.integer("w"), spec.integer("h"), left_right, top_bottom);
            }};
}

}  // namespace

std::string Grid::cell_name(Cell cell) const {
    return static_cast<char>('a' + cell % width_) + std::to_string(height_ - cell / width_);
}

std::optional<Grid::Walker> Grid::step(Walker walker) const {
    walker.column += walker.right;
    walker.row += walker.down;
    if (!cross(walker.column, width_, left_right_) || !cross(walker.row, height_, top_bottom_)) return std::nullopt;
    return walker;
}

std::optional<Line> Grid::walk(Walker start, int k) const {
    Line line;
    for (std::optional<Walker> walker = start; std::ssize(line) < k; walker = step(*walker)) {
        if (!walker) return std::nullopt;
        line.push_back(walker->row * width_ + walker->column);
    }
    std::ranges::sort(line);
    if (std::ranges::adjacent_find(line) != line.end()) return std::nullopt;
    return line;
}

std::vector<Line> Grid::lines(int k) const {
    constexpr std::array<std::pair<int, int>, 4> directions{{{1, 0}, {0, 1}, {1, 1}, {-1, 1}}};
    std::vector<Line> lines;
    for (Cell cell = 0; cell < cells(); ++cell) {
        for (const auto& [right, down] : directions) {
            if (auto line = walk({cell % width_, cell / width_, right, down}, k)) lines.push_back(std::move(*line));
        }
    }
    return lines;
}

std::vector<detail::TopologyKind> grid_kinds() {
    return {grid_kind("plane", "a rectangle", Gluing::none, Gluing::none),
            grid_kind("torus", "a rectangle with left glued to right and top to bottom", Gluing::plain, Gluing::plain)};
}

}  // namespace zermelo::games
