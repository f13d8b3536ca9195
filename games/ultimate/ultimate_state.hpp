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

// A position, with nothing derived.
struct UltimateBoard {
    static constexpr std::uint8_t anywhere = 9;

    std::array<SmallBoard, 9> boards = {};
    std::uint8_t target = anywhere;  // the board that must be played; `anywhere` too once the game is over
    Player mover = Player::x;
};

// By board: SmallBoards::Facts::chance.
using Chances = std::array<std::uint8_t, 9>;

__extension__ using Futures = unsigned __int128;

// A position with the sums that keep a move's cost independent of the other eight boards. Arrays are by player.
struct UltimateState : UltimateBoard {
    Nine open = 0;
    std::array<Nine, 2> won = {};
    std::array<Nine, 2> hopeful = {};     // the boards that are the player's, or still may be
    std::array<Nine, 2> threatened = {};  // the boards that the player would win with one stone
    std::array<Chances, 2> chances = {};
    std::uint8_t playable_cells = 81;
    Futures futures = 0;  // a digit per board, less those of the empty boards

    Nine playable_boards() const { return target == anywhere ? open : only(target); }
};

}  // namespace zermelo::games
