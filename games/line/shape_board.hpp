#pragma once

#include <cmath>

#include "line/stone_board.hpp"
#include "zermelo/detail/line_patterns.hpp"
#include "zermelo/position.hpp"

namespace zermelo::games {

// What a network reads in the place of a PatternBoard where lines overlap widely, as polyominoes do. Dozens of lines
// then meet in a cell, and they have no directions. So a cell's patterns are how many of a side's open lines through it
// lack two stones, three, and so on. They are counted afresh for each position, which costs little beside a search for
// pairs. Side 0 is the attacker, and side 1 the defender.
template <int Capacity>
class ShapeBoard : public StoneBoard<Capacity> {
public:
    using Cells = Bitboard<Capacity>;

    // The rules must outlive it.
    explicit ShapeBoard(const LineRules<Capacity>& rules) : StoneBoard<Capacity>(rules), patterns_(rules.cells()) {
        for (const Cells& line : table_->lines()) longest_ = std::max(longest_, line.count());
    }

    int cells() const { return static_cast<int>(patterns_.size()); }

    // To an unfinished position.
    void set(const Position& position, Player attacker) {
        const auto state = position.as<LineState<Capacity>>();
        count_lines(0, state, attacker);
        count_lines(1, state, opponent(attacker));
    }

    Cells take_changed() const { return table_->all(); }

    [[gnu::always_inline]] void for_each_pattern(Cell cell, auto visit) const {
        for (const Patterns patterns : patterns_[cell]) visit(patterns[0], patterns[1]);
    }

    // The fullest lines that pass signals lack this many stones. In a hexomino they are those with three stones.
    int least_lacking() const { return longest_ < 6 ? 2 : 3; }

    // Visits the cells, free or not, of each line that is open to the side and lacks so many stones, from 2 to 5.
    void for_each_open_line(int side, int lacking, auto visit) const {
        for (const std::uint32_t line : open_[side][rank_of(lacking)]) visit(table_->cells_of(line));
    }

private:
    using StoneBoard<Capacity>::stones_;
    using StoneBoard<Capacity>::table_;
    using Patterns = std::array<std::uint8_t, 2>;  // by side

    static constexpr int ranks = 5;
    static constexpr int grades = 16;
    static_assert(ranks * grades <= detail::line_patterns);

    // The last rank takes all lines that lack more. A line that lacks one stone forces the move, and has no rank.
    static int rank_of(int lacking) { return std::min(lacking - 2, ranks - 1); }
    // Up to five lines are told apart exactly, and more ever less finely.
    static int grade_of(int lines) { return std::min({lines, static_cast<int>(std::sqrt(5 * lines)), grades - 1}); }

    void count_lines(int side, const LineState<Capacity>& state, Player player) {
        stones_[side] = state.of(player);
        for (std::vector<std::uint32_t>& lines : open_[side]) lines.clear();
        std::array<std::array<int, ranks>, Capacity> counts{};
        const OpenLines<Capacity> lines(*table_, state, player);
        for (const auto open : lines.all()) {
            if (open.needed < 2) continue;
            open_[side][rank_of(open.needed)].push_back(open.line);
            for (const Cell cell : lines.cells_of(open)) ++counts[cell][rank_of(open.needed)];
        }
        for (Cell cell = 0; cell < cells(); ++cell) {
            for (int rank = 0; rank < ranks; ++rank)
                patterns_[cell][rank][side] = static_cast<std::uint8_t>(rank * grades + grade_of(counts[cell][rank]));
        }
    }

    int longest_ = 0;
    std::vector<std::array<Patterns, ranks>> patterns_;                  // by cell
    std::array<std::array<std::vector<std::uint32_t>, ranks>, 2> open_;  // the lines' numbers, by side and rank
};

}  // namespace zermelo::games
