#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "symmetry/automorphisms.hpp"

namespace zermelo::games {

// The bundles of line_patterns.hpp. Lines through a cell are in one bundle if they also meet in another cell.
class LineBundles {
public:
    explicit LineBundles(const Hypergraph& hypergraph);

    std::uint32_t count() const { return firsts_.back(); }
    // Those of a cell are numbered from this, up to the next cell's.
    std::uint32_t first_of(Cell cell) const { return firsts_[cell]; }
    // One for each cell of the line.
    std::span<const std::uint32_t> of_line(std::uint32_t line) const {
        return {bundles_.data() + starts_[line], bundles_.data() + starts_[line + 1]};
    }
    std::span<const std::uint32_t> lines_through(Cell cell) const { return through_[cell]; }

    // `pattern_of`, as a table.
    static const std::uint8_t* patterns();

private:
    std::vector<std::vector<std::uint32_t>> through_;
    std::vector<std::uint32_t> firsts_{0};
    std::vector<std::uint32_t> starts_{0};  // by line, in `bundles_`
    std::vector<std::uint32_t> bundles_;
};

}  // namespace zermelo::games
