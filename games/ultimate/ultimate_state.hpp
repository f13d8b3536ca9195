#pragma once

#include <array>
#include <cstdint>

#include "ultimate/small_boards.hpp"
#include "zermelo/position.hpp"

namespace zermelo::games {

enum class UltimateRuleSet {
    standard,   // a board closes when it is won or full
    codingame,  // the same, but if nobody has a line, more boards win
    playable,   // a board closes only when it is full, and its first winner keeps it
};

// A move is 9 × board + cell.
constexpr Move ultimate_move(int board, int cell) { return 9 * board + cell; }
constexpr int board_of(Move move) { return static_cast<int>(static_cast<unsigned>(move) / 9); }
constexpr int cell_of(Move move) { return static_cast<int>(static_cast<unsigned>(move) % 9); }
// By the row and the column of the whole grid, from the top left.
constexpr Move move_at(int row, int column) {
    return ultimate_move(row / 3 * 3 + column / 3, row % 3 * 3 + column % 3);
}

// Where each of the eight symmetries of a 3×3 grid takes each place. The first changes nothing. One acts on the large
// board and on every small one at once, since cells name boards.
inline constexpr auto square_symmetries = [] {
    std::array<std::array<int, 9>, 8> all{};
    for (unsigned i = 0; i < all.size(); ++i) {
        for (int place = 0; place < 9; ++place) {
            const int row = (i & 1U) != 0 ? 2 - place / 3 : place / 3;
            const int column = (i & 2U) != 0 ? 2 - place % 3 : place % 3;
            all[i][place] = (i & 4U) != 0 ? 3 * column + row : 3 * row + column;
        }
    }
    return all;
}();

// A position, with nothing derived.
struct UltimateBoard {
    static constexpr std::uint8_t anywhere = 9;

    std::array<SmallBoard, 9> boards = {};
    std::uint8_t target = anywhere;  // the board that must be played; `anywhere` too once the game is over
    Player mover = Player::x;
};

__extension__ using Futures = unsigned __int128;

// A position with the sums that keep a move's cost independent of the other eight boards.
struct UltimateState : UltimateBoard {
    std::uint8_t stones = 0;
    std::array<std::uint64_t, 2> statuses = {};  // by player: the boards of each Status, nine bits apart
    Futures futures = 0;                         // a digit per board, less those of the empty boards

    Nine that_are(Status status, Player player) const {
        return statuses[index(player)] >> 9 * static_cast<int>(status) & all_nine;
    }
    Nine won(Player player) const { return that_are(Status::won, player); }
    Nine winnable(Player player) const { return that_are(Status::winnable, player); }
    Nine open() const { return that_are(Status::open, Player::x); }
    Nine playable_boards() const { return target == anywhere ? open() : only(target); }

    void set_statuses(int board, const SmallBoards::Facts& facts) {
        // The product holds five copies, eight bits apart, and so has bit i of the i-th at 9 × i.
        constexpr std::uint64_t every_ninth = 0x10'0804'0201;
        for (int side = 0; side < 2; ++side) {
            const std::uint64_t spread = facts.statuses[side] * std::uint64_t{0x01'0101'0101} & every_ninth;
            statuses[side] = (statuses[side] & ~(every_ninth << board)) | spread << board;
        }
    }
};

}  // namespace zermelo::games
