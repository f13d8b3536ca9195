// The moves of Breakthrough on bitboards, and the races that one side is sure to win.

#pragma once

#include <bit>
#include <cstdint>

namespace breakthrough {

// A byte for each row. Each side sees the board from its own end, so its pawns start in the lowest bytes, and move up.
using Cells = std::uint64_t;

struct Pawns {
    Cells own = 0;
    Cells other = 0;
};

class Race {
public:
    Race(int width, int height)
        : height_(height), row_((1U << width) - 1), all_(row_ * 0x0101010101010101 >> 8 * (8 - height)) {}

    Cells row(int number) const { return row_ << 8 * number; }
    // As the other side sees them. The columns stay in their places.
    Cells flipped(Cells cells) const { return __builtin_bswap64(cells) >> 8 * (8 - height_); }
    Pawns flipped(Pawns pawns) const { return {flipped(pawns.other), flipped(pawns.own)}; }

    // Where the mover's pawns can go by a step of 7, 8 or 9 bits.
    Cells targets(Pawns pawns, int step) const {
        const Cells from = pawns.own & (step == 7 ? ~left : step == 9 ? ~right : ~Cells{0});
        return from << step & all_ & ~pawns.own & (step == 8 ? ~pawns.other : ~Cells{0});
    }

    // As the opponent sees the result.
    Pawns after(Pawns pawns, Cells to, int step) const {
        return flipped({pawns.own ^ to ^ to >> step, pawns.other & ~to});
    }

    // Calls `visit(to, step)` for each move onto some `cells`, until it returns true.
    bool any_move(Pawns pawns, Cells cells, const auto& visit) const {
        for (const int step : {7, 8, 9}) {
            for (Cells rest = targets(pawns, step) & cells; rest != 0; rest &= rest - 1) {
                if (visit(rest & -rest, step)) return true;
            }
        }
        return false;
    }

    // Nothing blocks a diagonal step, so a pawn on the last row but one wins at its next move.
    Cells runners(Pawns pawns) const { return pawns.own & row(height_ - 2); }
    // The cells to which the mover must go, as it has to take any such pawn of the opponent's.
    Cells needed(Pawns pawns) const {
        const Cells threats = pawns.other & row(1);
        return threats == 0 ? all_ : std::has_single_bit(threats) ? threats : 0;
    }

    // Whether the mover wins by moves that each make a runner, and so force a capture.
    bool breaks_through(Pawns pawns) const {
        if (runners(pawns) != 0) return true;
        if ((pawns.other & row(1)) != 0) return false;
        return any_move(pawns, row(height_ - 2), [&](Cells to, int step) {
            const Pawns next = after(pawns, to, step);
            return !any_move(next, flipped(to),
                             [&](Cells at, int back) { return !breaks_through(after(next, at, back)); });
        });
    }

    // Whether the mover has no move after which it is safe from that.
    bool is_overrun(Pawns pawns) const {
        if (runners(pawns) != 0) return false;
        return !any_move(pawns, needed(pawns),
                         [&](Cells to, int step) { return !breaks_through(after(pawns, to, step)); });
    }

private:
    static constexpr Cells left = 0x0101010101010101;
    static constexpr Cells right = left << 7;

    int height_;
    Cells row_;
    Cells all_;
};

}  // namespace breakthrough
