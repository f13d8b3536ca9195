#pragma once

#include <array>
#include <memory>
#include <span>

#include "line/line_state.hpp"
#include "line/line_table.hpp"
#include "line/line_techniques.hpp"

namespace zermelo::games {

// The lines that one side could still complete: those that hold no stone of the opponent's, are not spoiled, and lack
// at most `reach` stones. With `reach` set to the stones that the attacker can place within the ply limit, no other
// line can win for it, so the techniques may ignore all others.
//
// The *potential* (Erdős and Selfridge 1973) is the sum over these lines of 2^-n, where n stones are lacking. It is the
// number of lines that the side could expect if a coin gave away each free cell.
template <int Capacity>
class OpenLines {
public:
    using Cells = Bitboard<Capacity>;
    using Weights = std::array<LineWeight, Capacity>;  // by free cell: the potential of the lines through it

    struct Open {
        std::uint32_t line;
        int needed;
    };

    OpenLines(const LineTable<Capacity>& table, const LineState<Capacity>& state, Player side, int reach = Capacity)
        : table_(table), missing_(~state.of(side)) {
        if (!table.counts_for(side)) return;
        const std::span<const Cells> lines = table.lines();
        if (lines.size() > nearby_.size()) {
            far_ = std::make_unique_for_overwrite<Open[]>(lines.size());
            open_ = far_.get();
        }
        std::size_t count = 0;
        LineWeight potential = 0;
        Cells all_gaps;
        Cells wins;
        Cells threat_makers;
        table.for_each_line_avoiding(state.of(opponent(side)), [&](std::uint32_t line) {
            const Cells gaps = lines[line] & missing_;
            const int needed = gaps.count();
            if (needed > reach || table.is_spoiled(line, state.of(side))) return;
            open_[count++] = {line, needed};
            potential += weight_of_line(needed);
            all_gaps |= gaps;
            wins |= gaps.only_if(needed == 1);
            threat_makers |= gaps.only_if(needed == 2);
        });
        count_ = count;
        potential_ = potential;
        gaps_ = all_gaps;
        wins_ = wins;
        threat_makers_ = threat_makers;
    }

    OpenLines(const OpenLines&) = delete;
    OpenLines& operator=(const OpenLines&) = delete;
    ~OpenLines() = default;

    const LineTable<Capacity>& table() const { return table_; }
    std::span<const Open> all() const { return {open_, count_}; }
    Cells gaps(Open open) const { return table_.lines()[open.line] & missing_; }
    std::span<const std::uint16_t> cells_of(Open open) const { return table_.cells_of(open.line); }

    LineWeight potential() const { return potential_; }
    Weights weights() const {
        Weights weights{};
        for (const Open open : all()) {
            for (const Cell cell : cells_of(open)) weights[cell] += weight_of_line(open.needed);
        }
        return weights;
    }
    // The free cells of all of them.
    const Cells& gaps() const { return gaps_; }
    // The cells that complete a line, and those that bring one within a stone of that.
    const Cells& wins() const { return wins_; }
    const Cells& threat_makers() const { return threat_makers_; }

private:
    const LineTable<Capacity>& table_;
    Cells missing_;
    Cells gaps_;
    Cells wins_;
    Cells threat_makers_;
    LineWeight potential_ = 0;
    std::array<Open, 8 * Capacity> nearby_;  // enough for any grid
    std::unique_ptr<Open[]> far_;
    Open* open_ = nearby_.data();
    std::size_t count_ = 0;
};

}  // namespace zermelo::games
