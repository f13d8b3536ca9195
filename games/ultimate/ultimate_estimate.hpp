#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "ultimate/ultimate_state.hpp"
#include "zermelo/question.hpp"

// Initial proof numbers for Ultimate. They are guesses, and cannot change an answer. All is in integers, so that every
// machine guesses alike.
namespace zermelo::games::estimation {

// Logarithms to base 2 in sixteenths, straight between the powers of two.
constexpr int log_of(std::uint32_t number) {
    const int whole = 31 - std::countl_zero(number | 1U);
    return 16 * whole + static_cast<int>(std::uint64_t{number} << 4 >> whole & 15U);
}

constexpr std::uint32_t power_of(int log) { return (16U + (log & 15)) << (log >> 4) >> 4; }

// A side's expected number of lines of boards, out of 2^24, from its chances in each board.
constexpr std::uint32_t prospects(const Chances& c) {
    return c[4] * (c[0] * c[8] + c[1] * c[7] + c[2] * c[6] + c[3] * c[5]) + c[0] * (c[1] * c[2] + c[3] * c[6]) +
           c[8] * (c[2] * c[5] + c[6] * c[7]);
}

// What one more unit of chance in each board adds to those prospects.
constexpr std::array<int, 9> leverage(const Chances& c) {
    return {c[1] * c[2] + c[3] * c[6] + c[4] * c[8],
            c[0] * c[2] + c[4] * c[7],
            c[0] * c[1] + c[5] * c[8] + c[4] * c[6],
            c[0] * c[6] + c[4] * c[5],
            c[0] * c[8] + c[1] * c[7] + c[2] * c[6] + c[3] * c[5],
            c[2] * c[8] + c[3] * c[4],
            c[0] * c[3] + c[7] * c[8] + c[2] * c[4],
            c[6] * c[8] + c[1] * c[4],
            c[2] * c[5] + c[6] * c[7] + c[0] * c[4]};
}

// The board that the mover will probably play in, and how many of its moves in all point to one of the boards `safe`.
struct Choice {
    int board = 0;
    int mobility = 0;
};

inline Choice free_choice(const SmallBoards& small, const UltimateState& state, unsigned safe) {
    const int me = index(state.mover);
    const std::array<int, 9> worth = leverage(state.chances[me]);
    int best = 0;  // the gain, above the board's number
    int mobility = 0;
    for (unsigned boards = state.open; boards != 0; boards &= boards - 1) {
        const int board = std::countr_zero(boards);
        const SmallBoards::Facts& facts = small[state.boards[board]];
        const int gain = std::max(facts.chance_on_move[me][me] - facts.chance[me], 0) * worth[board];
        best = std::max(best, gain << 4 | board);
        mobility += std::popcount(facts.playable & safe);
    }
    return {best & 15, mobility};
}

// The logarithm of each number is a weighted sum. The weights were fitted by coordinate search, for the fewest nodes
// of dfpn on 150 positions from noisy greedy self-play.
[[gnu::always_inline]] inline ProofNumbers estimate(const SmallBoards& small, const UltimateState& state,
                                                    Player attacker) {
    const int me = index(state.mover);
    const int you = 1 - me;
    const unsigned deadly = completions[state.won[you]] & state.threatened[you];
    const unsigned safe = deadly != 0 ? state.open & ~deadly : all_nine;
    const bool is_free = state.target == UltimateBoard::anywhere;
    const Choice choice = is_free
                              ? free_choice(small, state, safe)
                              : Choice{state.target, std::popcount(small[state.boards[state.target]].playable & safe)};
    const SmallBoards::Facts& chosen = small[state.boards[choice.board]];

    // Both sides' prospects once the mover has made the best of that board.
    const auto prospects_of = [&](int side, std::uint32_t floor) {
        Chances chances = state.chances[side];
        chances[choice.board] = chosen.chance_on_move[me][side];
        return log_of(prospects(chances) + floor) - log_of(1U << 23);
    };
    const int attack = prospects_of(index(attacker), 1U << 14);
    const int defence = prospects_of(1 - index(attacker), 1U << 20);
    const int size = state.playable_cells - 30;
    const int mobility = log_of(2 * choice.mobility + 1) - log_of(8);
    // Moves that give away neither a board nor a free move lead to the longest fights.
    const int quiet =
        log_of(1 + std::popcount<unsigned>(chosen.playable & state.open & ~state.threatened[you] & safe)) - log_of(3);

    const int one_move = 10 * quiet - (is_free ? 320 : 0);
    const int all_moves = 17 * mobility + (is_free ? 64 : 0);
    const bool attacking = state.mover == attacker;
    const int proof = 10 * defence - 11 * attack + 44 * size + (attacking ? one_move : all_moves);
    const int disproof = 16 * attack - 10 * defence + 32 * size + (attacking ? all_moves : one_move);

    const auto number = [](int sum) { return power_of(std::clamp((sum >> 4) + log_of(256), 0, log_of(1U << 20))); };
    return {number(proof), number(disproof)};
}

}  // namespace zermelo::games::estimation
