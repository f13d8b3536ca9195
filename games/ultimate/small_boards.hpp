#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "zermelo/outcome.hpp"

namespace zermelo::games {

// A set of the nine places of a 3×3 grid, bit i for place i: cells of a small board, or boards of the large one.
using Nine = std::uint16_t;

inline constexpr Nine all_nine = 0x1FF;
inline constexpr std::array<Nine, 8> lines_of_nine{0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};

constexpr Nine only(int place) { return static_cast<Nine>(1U << place); }
constexpr bool contains(unsigned places, int place) { return (places >> place & 1U) != 0; }

// For each set, the places that leave it with a line when they are added: all nine if it has one already.
inline constexpr std::array<Nine, 512> completions = [] {
    std::array<Nine, 512> table{};
    for (unsigned places = 0; places < table.size(); ++places) {
        for (const Nine line : lines_of_nine) {
            const unsigned missing = line & ~places;
            if ((missing & (missing - 1)) == 0) table[places] |= missing == 0 ? all_nine : static_cast<Nine>(missing);
        }
    }
    return table;
}();

inline constexpr std::array<bool, 512> has_line = [] {
    std::array<bool, 512> table{};
    for (unsigned places = 0; places < table.size(); ++places) {
        for (const Nine line : lines_of_nine) table[places] = table[places] || (line & ~places) == 0;
    }
    return table;
}();

// Ten digits in base 3, each 0 for nobody, 1 for X and 2 for O: the nine cells from the lowest digit up, then the
// owner.
class SmallBoard {
public:
    static constexpr int count = 59049;

    constexpr SmallBoard with_stone(int cell, Player player) const { return with_digit(cell, player); }
    constexpr SmallBoard with_owner(Player player) const { return with_digit(9, player); }
    constexpr std::optional<Player> stone(int cell) const { return digit(cell); }
    constexpr std::optional<Player> owner() const { return digit(9); }
    constexpr std::uint16_t number() const { return number_; }

    constexpr Nine stones(Player player) const {
        Nine cells = 0;
        for (int cell = 0; cell < 9; ++cell) cells |= stone(cell) == player ? only(cell) : Nine{0};
        return cells;
    }

private:
    static constexpr std::array<std::uint16_t, 10> powers{1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683};

    constexpr SmallBoard with_digit(int place, Player player) const {
        SmallBoard board;
        board.number_ = static_cast<std::uint16_t>(number_ + (powers[place] << index(player)));
        return board;
    }

    constexpr std::optional<Player> digit(int place) const {
        const int value = number_ / powers[place] % 3;
        if (value == 0) return std::nullopt;
        return value == 1 ? Player::x : Player::o;
    }

    std::uint16_t number_ = 0;
};

// All that play needs to know about each small board, worked out once.
class SmallBoards {
public:
    // Every future is below this. Nine digits of this size and the turn fit in 128 bits.
    static constexpr std::uint16_t future_limit = 10000;

    // Arrays are by player.
    struct Facts {
        Nine playable = 0;                 // none once the board is closed
        std::array<Nine, 2> winning = {};  // the cells that would win it
        // Equal for two boards exactly when they have the same owner and playable cells, and do so again after any
        // stones that are played in both. Such boards cannot be told apart by the rest of the game.
        std::uint16_t future = 0;
        std::array<std::uint8_t, 2> lacks = {};  // the fewest stones that would make it the player's, or `hopeless`
        bool is_known = false;                   // whether play can reach it
        // For estimates: the player's chance to own it in the end, out of 255; and the same by who moves in it next.
        std::array<std::uint8_t, 2> chance = {};
        std::array<std::array<std::uint8_t, 2>, 2> chance_on_move = {};
    };

    static constexpr std::uint8_t hopeless = 4;

    explicit SmallBoards(bool closes_when_won);

    // All zero for a board that play cannot reach.
    const Facts& operator[](SmallBoard board) const { return facts_[board.number()]; }

    SmallBoard after(SmallBoard board, int cell, Player player) const {
        const SmallBoard next = board.with_stone(cell, player);
        return contains((*this)[board].winning[index(player)], cell) ? next.with_owner(player) : next;
    }

private:
    struct FutureNumbers;

    std::uint16_t learn(SmallBoard board, FutureNumbers& futures);
    void learn_chances(SmallBoard board);

    bool closes_when_won_;
    std::vector<Facts> facts_;
};

}  // namespace zermelo::games
