#pragma once

#include <algorithm>
#include <cstdint>

// The local facts that guide a search in any line game. The lines through a cell fall into *bundles*, which on a grid
// are its four directions. A *pattern* sums up one side's open lines in a bundle.
namespace zermelo::detail {

// Lines that lack more stones count as lacking this many.
inline constexpr int most_lacking = 5;
inline constexpr int most_lines_in_bundle = 7;
inline constexpr int line_patterns = 1 + most_lacking * 4 * 4;

// A bundle's *tally* has three bits for each number of stones that a line may lack.
constexpr std::uint32_t tally_of_line(int lacking) { return 1U << 3 * (std::min(lacking, most_lacking) - 1); }

// The fewest stones that a line lacks, how many lines lack those, and how many lack one more.
constexpr int pattern_of(std::uint32_t tally) {
    if (tally == 0) return 0;
    int fewest = 0;
    for (; tally % 8 == 0; tally /= 8) ++fewest;
    return 1 + 16 * fewest + 4 * (std::min<int>(tally % 8, 4) - 1) + std::min<int>(tally / 8 % 8, 3);
}

constexpr int fewest_lacking(int pattern) { return pattern == 0 ? most_lacking : 1 + (pattern - 1) / 16; }

}  // namespace zermelo::detail
