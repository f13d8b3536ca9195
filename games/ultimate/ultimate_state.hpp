#pragma once

#include <array>
#include <bit>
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

    friend bool operator==(const UltimateBoard&, const UltimateBoard&) = default;
};

__extension__ using Futures = unsigned __int128;

// A position with the sums that keep a move's cost independent of the other eight boards.
struct UltimateState : UltimateBoard {
    std::uint8_t stones = 0;
    Nine open_boards = 0;
    std::array<std::array<Nine, 4>, 2> statuses = {};  // by player, the boards of each Status
    Futures futures = 0;                               // a digit per board, less those of the empty boards

    Nine that_are(Status status, Player player) const { return statuses[index(player)][static_cast<int>(status)]; }
    Nine won(Player player) const { return that_are(Status::won, player); }
    Nine winnable(Player player) const { return that_are(Status::winnable, player); }
    Nine open() const { return open_boards; }
    Nine playable_boards() const { return open_boards & boards_for_target[target]; }

    // Or anywhere, if it is closed. That is a product, since a branch would often be mispredicted.
    void send_to(int board) {
        target = static_cast<std::uint8_t>(anywhere + (board - anywhere) * (open_boards >> board & 1));
    }

    void set_statuses(int board, const SmallBoards::Facts& facts) {
        // A player's four sets change at once, as one word.
        static_assert(std::endian::native == std::endian::little);
        constexpr std::uint64_t ones = 0x0001'0001'0001'0001;
        for (int side = 0; side < 2; ++side) {
            const std::uint64_t others = std::bit_cast<std::uint64_t>(statuses[side]) & ~(ones << board);
            statuses[side] = std::bit_cast<std::array<Nine, 4>>(others | (facts.statuses >> side & ones) << board);
        }
        open_boards = static_cast<Nine>((open_boards & ~only(board)) | (facts.playable != 0 ? 1 : 0) << board);
    }

private:
    static constexpr std::array<Nine, 10> boards_for_target{1, 2, 4, 8, 16, 32, 64, 128, 256, all_nine};
};

}  // namespace zermelo::games
