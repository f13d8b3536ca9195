#pragma once

// The weights that order the moves of line games. Without gravity, each open line adds to the *urgency* of its cells,
// and the most urgent cell is tried first. A linear model of ten features then estimates the logarithms of each move's
// proof and disproof numbers, so that a proof-number search starts with the moves that look cheap. Under gravity a move
// only gets a score. None of this can change an answer, and it is all in integers, so every machine takes the same
// nodes.

#include <algorithm>
#include <array>
#include <bit>

namespace zermelo::games {

// Logarithms to the bias 2, in 64ths and linear between the powers of two. A float's bits are just that, and the
// conversions are exact below 2^24, so every machine agrees; compilers turn loops of them into vector code.
constexpr int rough_log2(int number) { return (std::bit_cast<int>(static_cast<float>(number)) >> 17) - 127 * 64; }
constexpr int rough_exp2(int log) { return static_cast<int>(std::bit_cast<float>((log + 127 * 64) << 17)); }

// What an open line adds to the urgency of each of its cells, by the stones that it lacks: 2, 3, 4 and 5.
using Urgencies = std::array<int, 4>;

// With more, the sum over a board's lines could overflow the bits that LineMoveGenerator keeps for it.
inline constexpr int most_urgency = 167;

// Longer lines halve with each stone, down to 1.
inline int urgency_of(const Urgencies& urgencies, int needed) {
    return needed <= 5 ? urgencies[std::max(needed, 2) - 2] : std::max(urgencies[3] >> std::min(needed - 5, 8), 1);
}

// What all the moves of a position share. All are in 64ths.
struct PositionFeatures {
    int defence;     // the defender's potential
    int room;        // log2 of the free cells, over 16
    int forcing;     // log2 of 1 + the opponent's threat makers
    int urgency;     // log2 of the greatest urgency, over 256
    int threatened;  // 1 if the opponent threatens to win, at once or by a sequence
};

// What is known of a move before it is searched. All are in 64ths.
struct MoveFeatures {
    int rank;       // log2 of its place by urgency, from 1
    int lag;        // log2 of the greatest urgency over its own
    int potential;  // the attacker's, after it
    int threatens;  // 1 if it makes a winning cell
    int blocks;     // 1 if the opponent could have made one there
};

// A linear estimate of log2 of a search's effort, in 64ths.
struct EffortModel {
    int bias;
    PositionFeatures position_weights;
    MoveFeatures move_weights;

    int base_in(const PositionFeatures& features) const {
        const PositionFeatures& weight = position_weights;
        return bias +
               (weight.defence * features.defence + weight.room * features.room + weight.forcing * features.forcing +
                weight.urgency * features.urgency + weight.threatened * features.threatened) /
                   64;
    }

    int of(int base_here, const MoveFeatures& features) const {
        const MoveFeatures& weight = move_weights;
        const int sum = weight.rank * features.rank + weight.lag * features.lag +
                        weight.potential * features.potential + weight.threatens * features.threatens +
                        weight.blocks * features.blocks;
        return rough_exp2(std::min(std::max(base_here + (sum >> 6), 0), 22 * 64));
    }
};

// How one side orders its moves.
struct SideWeights {
    Urgencies own;
    Urgencies theirs;
    EffortModel success;  // to show that the move succeeds
    EffortModel failure;

    constexpr int greatest_urgency() const { return std::max(std::ranges::max(own), std::ranges::max(theirs)); }
};

// What a move scores under gravity. The winning cells are the mover's, after the move.
struct GravityWeights {
    int per_win;
    int per_playable_win;               // it will be blocked
    int per_uncovered_win;              // more, if the move itself makes it playable
    int per_kept_win;                   // on a cell that the mover gets if the columns fill up in turn
    std::array<int, 2> for_upper_cell;  // to the defender and to the attacker
    // An open line through the cell, by its other free cells: 0, 1, 2 and more.
    std::array<int, 4> per_own_line;
    std::array<int, 4> per_blocked_line;
};

struct OrderingWeights {
    SideWeights attacker;
    SideWeights defender;
    GravityWeights gravity;
};

// Fitted together, and so not to be read one by one. zermelo-tune fits them anew, and prints this initialiser.
inline constexpr OrderingWeights fitted_weights{{{58, 77, 20, 3},
                                                 {136, 13, 2, 3},
                                                 {685, {36, 149, 45, -37, 22}, {56, 50, -144, -101, 8}},
                                                 {399, {-58, -58, -24, 26, -156}, {32, -94, 208, 166, 92}}},
                                                {{87, 34, 13, 12},
                                                 {129, 64, 39, 15},
                                                 {182, {-38, 70, 115, 52, 108}, {136, 198, 39, -48, -122}},
                                                 {-14, {-3, -27, 67, 0, -130}, {-7, 123, -79, -155, -16}}},
                                                {134, -12, -28, 113, {13, 33}, {0, 0, 15, 1}, {0, 7, 10, 6}}};
static_assert(std::max(fitted_weights.attacker.greatest_urgency(), fitted_weights.defender.greatest_urgency()) <=
              most_urgency);

}  // namespace zermelo::games
