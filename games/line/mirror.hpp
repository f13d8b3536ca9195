#pragma once

#include <vector>

#include "line/line_state.hpp"
#include "line/line_table.hpp"

namespace zermelo::games {

// Mirroring, in misère. A symmetry of order two that moves every free cell onto another pairs them all, and the
// *replier* answers each stone by its image. If the symmetry also swaps the sides' stones, the *leader* completes the
// image of any line before the replier completes that line. A line that holds a cell and its image is no danger either,
// so the stones on such lines need not be swapped. The replier then never loses.
//
// The leader gets one cell of each pair, as it chooses. If every such choice holds a line, the replier wins.
//
// It needs every free cell to be playable, and every line to count: not under gravity, and not under `exact=true`.
template <int Capacity>
class Mirror {
public:
    using Cells = Bitboard<Capacity>;

    // They must outlive it. The side to move in `state` is the leader.
    Mirror(const LineTable<Capacity>& table, const LineState<Capacity>& state, const Cells& free,
           const Permutation& images)
        : table_(table), state_(state), free_(free), images_(images) {}

    // The free cells that the symmetry does not pair with another, or just two of them.
    static Cells unpaired(Cells free, const Permutation& images) {
        Cells found;
        for (Cells rest = free; rest.any() && !found.has_several(); rest &= ~Cells::of(rest.first())) {
            const Cell cell = rest.first();
            found |= Cells::of(cell).only_if(images[cell] == cell || !free.has(images[cell]));
        }
        return found;
    }

    // The symmetry pairs all free cells.
    bool is_safe() const {
        const Cells& leaders = state_.of(state_.mover);
        bool holds = true;
        table_.for_each_line_avoiding(leaders, [&](std::uint32_t number) {
            if (!holds) return;
            const Cells& line = table_.lines()[number];
            const Cells image = line.mapped(images_);
            holds = (image & line & free_).any() || !(image & ~free_ & ~leaders).any();
        });
        return holds;
    }

    // Whether every choice of the leader's is seen to hold a line.
    bool forces_a_line() const {
        int steps = most_steps;
        return !may_avoid(state_.of(state_.mover), free_, steps);
    }

    // The cells of each pair in turn.
    std::vector<std::uint16_t> cells() const {
        std::vector<std::uint16_t> cells;
        free_.for_each([&](Cell cell) {
            if (cell < images_[cell]) cells.insert(cells.end(), {static_cast<std::uint16_t>(cell), images_[cell]});
        });
        return cells;
    }

private:
    // The checker goes through the same choices, and allows more steps.
    static constexpr int most_steps = 1 << 18;

    bool may_avoid(const Cells& stones, const Cells& rest, int& steps) const {
        if (!rest.any() || --steps < 0) return true;
        const Cell one = rest.first();
        const Cell other = images_[one];
        const auto avoids_by = [&](Cell cell) {
            const Cells more = stones | Cells::of(cell);
            return !table_.has_line_through(more, cell) &&
                   may_avoid(more, rest & ~Cells::of(one) & ~Cells::of(other), steps);
        };
        return avoids_by(one) || avoids_by(other);
    }

    const LineTable<Capacity>& table_;
    LineState<Capacity> state_;
    Cells free_;
    const Permutation& images_;
};

}  // namespace zermelo::games
