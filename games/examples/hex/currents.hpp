// Shannon's way to judge moves in Hex: the board is a circuit between one side's edges, in which its own stones conduct
// perfectly and the opponent's not at all. The cells that carry the most current matter most.

#pragma once

#include <algorithm>
#include <cstdlib>

#include "hex_board.hpp"

namespace hex {

// By cell, as a share of the whole. All is in integers, so that every machine searches alike.
using Currents = std::array<int, HexBoard::most_cells>;

inline Currents currents(const HexBoard& board, const Stones& stones, int side) {
    constexpr int top_volts = 1 << 16;
    constexpr int rounds = 24;
    const Cells free = board.free(stones);
    const auto wired_to = [&](Cells cells) { return (cells | board.around(board.chain(cells, stones[side]))) & free; };
    const std::array ends{wired_to(board.edge(side, 0)), wired_to(board.edge(side, 1))};

    std::array<Cells, HexBoard::most_cells> wires{};
    std::array<int, HexBoard::most_cells> volts{};
    for_each(free, [&](int cell) {
        wires[cell] = wired_to(board.around(bit(cell))) & ~bit(cell);
        for (const Cells end : ends) wires[cell] &= (end & bit(cell)) != 0 ? ~end : ~Cells{0};
        volts[cell] = top_volts / 2;
    });
    // Calls `visit` with the voltage at the far end of each of a cell's wires. An edge has two.
    const auto for_each_wire = [&](int cell, const auto& visit) {
        for_each(wires[cell], [&](int other) { visit(volts[other]); });
        for (const int which : {0, 0, 1, 1}) {
            if ((ends[which] & bit(cell)) != 0) visit(which * top_volts);
        }
    };

    // Successive over-relaxation.
    for (int round = 0; round < rounds; ++round) {
        for_each(free, [&](int cell) {
            int sum = 0;
            int count = 0;
            for_each_wire(cell, [&](int far) { sum += far, ++count; });
            if (count != 0) volts[cell] += (sum / count - volts[cell]) * 3 / 2;
        });
    }
    int whole = 0;
    for_each(ends[0], [&](int cell) { whole += std::abs(volts[cell]); });
    Currents found{};
    for_each(free, [&](int cell) {
        for_each_wire(cell, [&](int far) { found[cell] += std::abs(far - volts[cell]); });
        found[cell] = std::min(found[cell] / (1 + whole / 256), 1024);
    });
    return found;
}

}  // namespace hex
