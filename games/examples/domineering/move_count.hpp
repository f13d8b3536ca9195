// Decides a position of Domineering by counting. One side sets aside areas of the board in which it is sure of some
// moves, and it wins if the other cannot make more in the cells that are left. The kinds of area follow Bullock
// (2002). Here the counting side always lies flat, so the upright side is given the transposed board.

#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace domineering {

// A byte for each row, from the top.
using Cells = std::uint64_t;

inline constexpr Cells left_column = 0x0101010101010101;

// The left cell of each flat domino that fits.
inline Cells flat_places(Cells free) { return free & free >> 1 & ~(left_column << 7); }
inline Cells flat_cells(Cells places) { return places | places << 1; }
inline Cells above_or_below(Cells cells) { return cells << 8 | cells >> 8; }

// Every other place of each run, which is as many as fit side by side. A carry clears the runs that start evenly.
inline Cells packed(Cells places) {
    constexpr Cells even = 0x5555555555555555;
    const Cells odd_runs = places & (places + (places & ~(places << 1) & even));
    return places & (even ^ odd_runs);
}

inline Cells transposed(Cells cells) {
    const auto swap = [&](Cells mask, int distance) {
        const Cells differing = (cells ^ cells >> distance) & mask;
        cells ^= differing | differing << distance;
    };
    swap(0x00AA00AA00AA00AA, 7);
    swap(0x0000CCCC0000CCCC, 14);
    swap(0x00000000F0F0F0F0, 28);
    return cells;
}

// The flat side's lead is counted in cells: two for each move that it is sure of, less those that the opponent can
// still cover. An area that the opponent may spoil is a *prize*, and is worth what a move there adds to that lead. No
// move spoils two prizes, so at worst the sides take turns at them, from the largest down.
class MoveCount {
public:
    explicit MoveCount(Cells free) : exposed_(free & above_or_below(free)) {
        const Cells squares = set_squares_aside(free);
        const Cells safe = packed(flat_places(free & ~exposed_));
        const Cells dominoes = packed(flat_places(free & ~squares & ~flat_cells(safe)));
        const Cells areas = flat_cells(dominoes) | squares;
        const Cells touching = above_or_below(areas);
        const Cells crowded = dominoes & (touching | touching >> 1);
        const Cells shifts = shifts_of(safe, exposed_ & ~areas & ~touching);
        for (Cells rest = dominoes & ~crowded; rest != 0; rest &= rest - 1) add_prize(2 + taken_by((rest & -rest) * 3));
        for (Cells rest = shifts; rest != 0; rest &= rest - 1) add_prize(taken_by(rest & -rest));

        // One move may spoil two crowded dominoes, so only every third is sure. A wide one covers two exposed cells.
        const int all = std::popcount(crowded);
        const int wide = std::popcount(crowded & flat_places(exposed_));
        if (all % 3 != 0) add_prize(wide == all ? 4 : 3);
        sure_ = 2 * std::popcount(safe) + 3 * (all / 3) + wide / 3 - std::popcount(exposed_) + wasted(areas | shifts);
    }

    // Whether the flat side can make more moves than the opponent, moving first; or as many, moving second.
    bool wins_as_first() const { return sure_ + (prizes_ + edge_of_first[odd_prizes_]) / 2 >= 1; }
    bool wins_as_second() const { return sure_ + (prizes_ - edge_of_first[odd_prizes_]) / 2 >= -1; }

private:
    static constexpr int largest_prize = 8;

    // How much more the first to choose gets. Two equal prizes cancel, so the index has a bit for each odd one out.
    static constexpr auto edge_of_first = [] {
        std::array<std::int8_t, 2 << largest_prize> edges{};
        for (unsigned odd = 1; odd < edges.size(); ++odd)
            edges[odd] = static_cast<std::int8_t>(std::bit_width(odd) - 1 - edges[odd ^ std::bit_floor(odd)]);
        return edges;
    }();

    void add_prize(int worth) {
        prizes_ += worth;
        odd_prizes_ ^= 1U << worth;
    }

    // Squares of 2×2 with a wall above or below, where one domino shelters a second. A move that spoils a square and a
    // crowded domino leaves half of the square in that domino's place.
    Cells set_squares_aside(Cells free) {
        const Cells pairs = flat_places(free);
        const Cells either_free = free | free >> 1;
        Cells squares = 0;
        for (Cells rest = pairs & pairs >> 8 & ~(either_free << 8 & either_free >> 16); rest != 0;) {
            const Cells corner = rest & -rest;
            const Cells column = corner * 0x010101;
            squares |= corner * 0x0303;
            rest &= ~(column | column << 1 | column >> 1);
            add_prize(largest_prize);
        }
        return squares;
    }

    // The `spare` cells onto which a safe domino may be shifted: at most one for each, and none above another.
    static Cells shifts_of(Cells safe, Cells spare) {
        const Cells leftward = spare & (safe & ~left_column) >> 1;
        const Cells shifts = leftward | (spare & ~left_column & (safe & ~(leftward << 1)) << 2);
        return shifts & ~(shifts << 8);
    }

    // The opponent loses these cells, and any that are left alone at the end of a column.
    int taken_by(Cells cells) const {
        return std::popcount(exposed_ & (cells | (cells >> 8 & ~(exposed_ << 8)) | (cells << 8 & ~(exposed_ >> 8))));
    }

    // The opponent cannot use one cell of each odd column in which the flat side has no plans.
    int wasted(Cells planned) const {
        Cells joined = exposed_ & exposed_ >> 8;
        for (const int far : {8, 16, 32}) {
            planned |= (planned & joined) << far | (planned >> far & joined);
            joined &= joined >> far;
        }
        const Cells quiet = transposed(exposed_ & ~planned);
        return std::popcount(quiet) - 2 * std::popcount(packed(flat_places(quiet)));
    }

    Cells exposed_;  // the cells that the opponent can cover
    int sure_ = 0;   // the lead without any prize
    int prizes_ = 0;
    unsigned odd_prizes_ = 0;
};

}  // namespace domineering
