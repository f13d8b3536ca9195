// The moves of Othello on bitboards, and the discs that can never be turned.

#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace othello {

// A byte for each row, from the top.
using Cells = std::uint64_t;

// As one side sees the board.
struct Discs {
    Cells own = 0;
    Cells other = 0;

    Discs swapped() const { return {other, own}; }
    int lead() const { return std::popcount(own) - std::popcount(other); }
};

template <int Size>
struct OthelloBoard {
    static constexpr int cells = Size * Size;
    static constexpr Cells left = 0x0101010101010101 >> 8 * (8 - Size);
    static constexpr Cells top = (1U << Size) - 1;
    static constexpr Cells all = left * top;
    static constexpr Cells sides = left | left << (Size - 1);
    static constexpr Cells ends = top | top << 8 * (Size - 1);
    static constexpr Cells corners = sides & ends;

    static Cells free(Discs discs) { return all & ~(discs.own | discs.other); }

    static Cells moves(Discs discs) {
        const Cells inner = discs.other & ~sides;
        return (past_runs<1>(discs.own, inner) | past_runs<7>(discs.own, inner) | past_runs<9>(discs.own, inner) |
                past_runs<8>(discs.own, discs.other)) &
               free(discs);
    }

    // The discs that a move would turn: none if it is not legal.
    static Cells flips(Discs discs, int cell) {
        Cells found = 0;
        for (const Cells ray : rays[cell].forward) {
            const Cells stops = ray & ~discs.other;
            const Cells anchor = stops & -stops & discs.own;
            found |= (anchor - (anchor != 0 ? 1 : 0)) & ray;
        }
        for (const Cells ray : rays[cell].backward) {
            const Cells anchor = Cells{1} << (63 - std::countl_zero((ray & ~discs.other) | 1)) & discs.own & ray;
            found |= -anchor * 2 & ray;
        }
        return found;
    }

    // As the opponent sees the result.
    static Discs after(Discs discs, int cell, Cells turned) {
        return {discs.other ^ turned, discs.own | turned | Cells{1} << cell};
    }
    static Discs after(Discs discs, int cell) { return after(discs, cell, flips(discs, cell)); }

    static Cells around(Cells given) {
        const Cells wide = given | (given & ~left) >> 1 | (given & ~(left << (Size - 1))) << 1;
        return wide | wide << 8 | wide >> 8;
    }

    // A disc is stable if, along each of its four lines, it has a wall or a stable disc of its colour beside it, or the
    // line is full.
    static Cells stable(Discs discs) {
        const Cells open = free(discs);
        const Cells rim = sides | ends;
        const Cells across = sides | ~in_line<1>(open), down = ends | ~in_line<8>(open);
        const Cells rising = rim | ~in_line<7>(open), falling = rim | ~in_line<9>(open);
        for (Cells found = 0;;) {
            const Cells more = discs.own & (across | found << 1 | found >> 1) & (down | found << 8 | found >> 8) &
                               (rising | found << 7 | found >> 7) & (falling | found << 9 | found >> 9);
            if (more == found) return found;
            found = more;
        }
    }

private:
    // From a cell to the rim: toward higher bits, and toward lower ones.
    struct Rays {
        std::array<Cells, 4> forward, backward;
    };

    static constexpr std::array<Rays, 64> rays = [] {
        std::array<Rays, 64> found{};
        constexpr std::array<std::array<int, 2>, 4> steps{{{1, 0}, {-1, 1}, {0, 1}, {1, 1}}};
        for (int cell = 0; cell < 64; ++cell) {
            for (int way = 0; way < 4; ++way) {
                for (int far = -Size; far < Size; ++far) {
                    const int x = cell % 8 + far * steps[way][0];
                    const int y = cell / 8 + far * steps[way][1];
                    if (far == 0 || x < 0 || x >= Size || y < 0 || y >= Size) continue;
                    (far > 0 ? found[cell].forward : found[cell].backward)[way] |= Cells{1} << (8 * y + x);
                }
            }
        }
        return found;
    }();

    // The cells just past a run of `others` that begins beside one of `own`.
    template <int Step>
    static Cells past_runs(Cells own, Cells others) {
        Cells up = own << Step & others;
        Cells down = own >> Step & others;
        const Cells pairs = others & others << Step;
        up |= up << Step & others;
        down |= down >> Step & others;
        for (int length = 2; length < Size - 2; length += 2) {
            up |= up << 2 * Step & pairs;
            down |= down >> 2 * Step & pairs >> Step;
        }
        return up << Step | down >> Step;
    }

    // All cells on the lines of one direction that hold some of `given`.
    template <int Step>
    static Cells in_line(Cells given) {
        Cells inside = all & ~(Step == 8 ? 0 : Step == 7 ? left << (Size - 1) : left) & all << Step;
        for (int far = Step; far < Size * Step; far *= 2) {
            given |= (given << far & inside) | (given & inside) >> far;
            inside &= inside << far;
        }
        return given;
    }
};

}  // namespace othello
