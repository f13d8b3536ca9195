#pragma once

#include <map>
#include <vector>

#include "line/bitboard.hpp"
#include "line/line_board.hpp"

namespace zermelo::games {

// A board's lines, grouped by the distances between their cells' numbers, so that a few shifts test all the lines of
// one shape. A plane has four shapes, and each seam adds some.
template <int Capacity>
class LineShapes {
public:
    using Cells = Bitboard<Capacity>;

    LineShapes() = default;

    explicit LineShapes(const std::vector<Line>& lines) {
        std::map<Line, Cells> starts;
        for (const Line& line : lines) {
            Line offsets(line.begin() + 1, line.end());
            for (Cell& offset : offsets) offset -= line.front();
            starts[offsets].add(line.front());
        }
        for (const auto& [offsets, cells] : starts) shapes_.push_back({cells, offsets});
        is_all_fours_ = std::ranges::all_of(shapes_, [](const Shape& shape) { return shape.offsets.size() == 3; });
    }

    bool has_line(const Cells& stones) const {
        Cells found;
        for_each_shape([&](Cells whole, const auto& offsets) {
            whole &= stones;
            for (const int offset : offsets) whole &= stones.lowered(offset);
            found |= whole;
        });
        return found.any();
    }

    // The cells among `free` that would complete a line of `stones`.
    Cells wins(const Cells& stones, const Cells& free) const {
        Cells cells;
        for_each_shape([&](Cells nearly, const auto& offsets) {
            Cells whole = nearly & stones;
            for (const int offset : offsets) {
                nearly = (nearly & stones.lowered(offset)) | whole;
                whole &= stones.lowered(offset);
            }
            cells |= nearly;
            for (const int offset : offsets) cells |= nearly.raised(offset);
        });
        return cells & free;
    }

private:
    struct Shape {
        Cells starts;  // the first cell of each line
        Line offsets;  // from there to its other cells
    };

    template <class Visit>
    [[gnu::always_inline]] void for_each_shape(Visit visit) const {
        if (is_all_fours_) {
            for (const Shape& shape : shapes_) visit(shape.starts, std::span<const int, 3>(shape.offsets.data(), 3));
        } else {
            for (const Shape& shape : shapes_) visit(shape.starts, shape.offsets);
        }
    }

    std::vector<Shape> shapes_;
    bool is_all_fours_ = false;
};

}  // namespace zermelo::games
