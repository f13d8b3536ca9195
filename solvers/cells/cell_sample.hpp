#pragma once

#include <algorithm>
#include <string>
#include <unordered_map>
#include <variant>

#include "cells/cell_network.hpp"
#include "guidance/sample.hpp"
#include "zermelo/error.hpp"

namespace zermelo::solvers {

// A position, with what is to be learned about it. Free cells with the same patterns form a group.
struct CellSample {
    struct FreeCell {
        std::uint16_t number;
        std::uint16_t group;
    };

    struct Share {
        std::uint16_t place;  // among the free cells
        float share;
    };

    // For the zone search: the cost, and how the moves that are worth a score should rank.
    struct CostTarget {
        float log_cost = 0;
        float policy_weight = 0;
        std::vector<Share> moves = {};
    };

    // For the exact searches, as the mover sees it.
    struct MoveTarget {
        std::uint16_t place;
        Prospect prospect;
    };

    std::uint16_t place_of(int cell) const {
        return static_cast<std::uint16_t>(std::ranges::find(cells, cell, &FreeCell::number) - cells.begin());
    }

    std::vector<std::uint8_t> rows;         // of the network's first layer, group by group
    std::vector<std::uint8_t> group_sizes;  // in rows
    std::vector<FreeCell> cells;
    // For each kind of line, the free cells of one line after another.
    std::array<std::vector<std::uint16_t>, line_kinds> lines;
    int least_lacking = 0;
    bool attacker_moves = false;
    std::variant<std::vector<MoveTarget>, CostTarget> target;
};

// Its target is still to be filled in.
template <class Board>
CellSample sample_of(const Board& board, bool attacker_moves) {
    CellSample sample;
    sample.least_lacking = board.least_lacking();
    sample.attacker_moves = attacker_moves;
    sample.cells.reserve(board.free().count());
    std::unordered_map<std::string, std::uint16_t> groups;
    std::array<std::uint16_t, Board::capacity> places{};
    const typename Board::Cells free = board.free();
    free.for_each([&](int cell) {
        std::string rows;
        board.for_each_pattern(cell, [&](int attackers, int defenders) {
            rows += {static_cast<char>(attackers), static_cast<char>(detail::line_patterns + defenders)};
        });
        rows.resize(std::min<std::size_t>(rows.size(), 255));
        std::ranges::sort(rows, {}, [](char row) { return static_cast<std::uint8_t>(row); });
        const auto [group, is_new] = groups.try_emplace(rows, groups.size());
        if (is_new) {
            sample.rows.insert(sample.rows.end(), rows.begin(), rows.end());
            sample.group_sizes.push_back(static_cast<std::uint8_t>(rows.size()));
        }
        places[cell] = static_cast<std::uint16_t>(sample.cells.size());
        sample.cells.push_back({static_cast<std::uint16_t>(cell), group->second});
    });
    for (int kind = 0; kind < line_kinds; ++kind) {
        const int lacking = lacking_of_kind(kind, sample.least_lacking);
        board.for_each_open_line(side_of_kind(kind), lacking, [&](std::span<const std::uint16_t> line) {
            for (const std::uint16_t cell : line) {
                if (free.has(cell)) sample.lines[kind].push_back(places[cell]);
            }
        });
    }
    return sample;
}

// Calls `walk` with the samples so far, until it has added at least `count`. Throws Error.
std::vector<CellSample> gather_samples(std::size_t count, auto walk) {
    std::vector<CellSample> samples;
    // On some boards every game is over at once.
    for (std::size_t walks = 0; samples.size() < count; ++walks) {
        if (samples.empty() && walks > count) throw Error("this game's positions are too easy to learn from.");
        walk(samples);
    }
    return samples;
}

}  // namespace zermelo::solvers
