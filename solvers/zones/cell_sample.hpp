#pragma once

#include <algorithm>
#include <string>
#include <unordered_map>

#include "zones/cell_network.hpp"

namespace zermelo::solvers {

// A position, with what a search has found there. Free cells with the same patterns form a group.
struct CellSample {
    struct Cell {
        std::uint16_t group = 0;
        bool is_move = false;  // whether it was worth a score
        float share = 0;       // of the target
    };

    std::vector<std::uint8_t> rows;         // of the network's first layer, group by group
    std::vector<std::uint8_t> group_sizes;  // in rows
    std::vector<Cell> cells;                // the free ones
    // For each kind of line, the free cells of one line after another.
    std::array<std::vector<std::uint16_t>, line_kinds> lines;
    bool attacker_moves = false;
    float log_cost = 0;
    float policy_weight = 0;
};

// Its cost is still to be filled in. `targets` are by cell.
template <class Board>
CellSample sample_of(const Board& board, bool attacker_moves, const typename Board::Cells& moves,
                     std::span<const float> targets) {
    CellSample sample;
    sample.attacker_moves = attacker_moves;
    sample.cells.reserve(board.free().count());
    std::unordered_map<std::string, std::uint16_t> groups;
    std::array<std::uint16_t, Board::capacity> places{};
    const typename Board::Cells free = board.free();
    free.for_each([&](int cell) {
        std::string rows;
        for (const std::uint32_t tally : board.tallies_of(cell)) {
            const auto [attackers, defenders] = board.patterns_of(tally);
            rows += {static_cast<char>(attackers), static_cast<char>(detail::line_patterns + defenders)};
        }
        rows.resize(std::min<std::size_t>(rows.size(), 255));
        std::ranges::sort(rows, {}, [](char row) { return static_cast<std::uint8_t>(row); });
        const auto [group, is_new] = groups.try_emplace(rows, groups.size());
        if (is_new) {
            sample.rows.insert(sample.rows.end(), rows.begin(), rows.end());
            sample.group_sizes.push_back(static_cast<std::uint8_t>(rows.size()));
        }
        places[cell] = static_cast<std::uint16_t>(sample.cells.size());
        sample.cells.push_back({group->second, moves.has(cell), targets[cell]});
    });
    for (int kind = 0; kind < line_kinds; ++kind) {
        board.for_each_open_line(side_of_kind(kind), lacking_of_kind(kind), [&](std::span<const std::uint16_t> line) {
            for (const std::uint16_t cell : line) {
                if (free.has(cell)) sample.lines[kind].push_back(places[cell]);
            }
        });
    }
    return sample;
}

}  // namespace zermelo::solvers
