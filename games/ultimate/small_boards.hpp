#pragma once

// A table of Ultimate's small boards, so that play and tactics look up what they need to know of one.
//
// It also serves the technique `classes`. Many boards differ only in stones that can no longer matter, such as two that
// X has won and closed. Boards have the same *future* if no play can tell them apart, as with the states that are
// merged to minimise an automaton. The search key names each board by its future, and so merges positions that have the
// same answer to every question.

#include <algorithm>
#include <array>
#include <bit>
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

// What `add` makes of each set of places, as it is given every line with the places of it that the set lacks.
template <class Value, class Add>
constexpr std::array<Value, 512> over_lines(Value first, Add add) {
    std::array<Value, 512> table{};
    for (unsigned places = 0; places < table.size(); ++places) {
        unsigned value = first;
        for (unsigned i = 0; i < lines_of_nine.size(); ++i) value = add(value, i, lines_of_nine[i] & ~places);
        table[places] = static_cast<Value>(value);
    }
    return table;
}

// The lines within each set, bit i for the i-th of `lines_of_nine`.
inline constexpr auto lines_within = over_lines<std::uint8_t>(
    0, [](unsigned lines, unsigned line, unsigned missing) { return missing == 0 ? lines | 1U << line : lines; });

constexpr bool has_line(Nine places) { return lines_within[places] != 0; }

// For each set, the places that leave it with a line when they are added: all nine if it has one already.
inline constexpr auto completions = over_lines<Nine>(0, [](unsigned places, unsigned /*line*/, unsigned missing) {
    if (missing == 0) return unsigned{all_nine};
    return std::has_single_bit(missing) ? places | missing : places;
});

// For each set, the places that leave it without a line when they are taken away: all nine if it has none already.
inline constexpr auto in_every_line = over_lines<Nine>(all_nine, [](unsigned places, unsigned line, unsigned missing) {
    return missing == 0 ? places & lines_of_nine[line] : places;
});

// Ten digits in base 3, each 0 for nobody, 1 for X and 2 for O: the nine cells from the lowest digit up, then the
// owner.
class SmallBoard {
public:
    static constexpr int count = 59049;

    constexpr SmallBoard with_stone(int cell, Player player, bool wins = false) const {
        return plus(powers[cell] + powers[9] * unsigned{wins}, player);
    }
    constexpr SmallBoard with_owner(Player player) const { return plus(powers[9], player); }
    constexpr std::optional<Player> stone(int cell) const { return digit(cell); }
    constexpr std::optional<Player> owner() const { return digit(9); }
    constexpr bool is_empty() const { return number_ == 0; }
    constexpr std::uint16_t number() const { return number_; }

    friend bool operator==(SmallBoard, SmallBoard) = default;

    constexpr Nine stones(Player player) const {
        Nine cells = 0;
        for (int cell = 0; cell < 9; ++cell) cells |= stone(cell) == player ? only(cell) : Nine{0};
        return cells;
    }

private:
    static constexpr std::array<std::uint16_t, 10> powers{1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683};

    constexpr SmallBoard plus(unsigned digits, Player player) const {
        SmallBoard board;
        board.number_ = static_cast<std::uint16_t>(number_ + (digits << index(player)));
        return board;
    }

    constexpr std::optional<Player> digit(int place) const {
        const int value = number_ / powers[place] % 3;
        if (value == 0) return std::nullopt;
        return value == 1 ? Player::x : Player::o;
    }

    std::uint16_t number_ = 0;
};

// What a small board may be to a player.
enum class Status : std::uint8_t {
    won,
    winnable,    // it is the player's, or still may be
    threatened,  // one stone would win it
    spoilable,   // one stone would end the opponent's hope of it
};

// All that play needs to know about each small board, worked out once.
class SmallBoards {
public:
    // Every future is below this. Nine digits of this size and the turn fit in 128 bits.
    static constexpr std::uint16_t future_limit = 10000;
    // More stones than a player has in a game.
    static constexpr std::uint8_t unwinnable = 42;

    // Arrays are by player.
    struct alignas(32) Facts {
        // For guidance, X's 32 bits and then O's: the cells that win, those that make a threat, the other playable
        // ones, and the statuses.
        std::uint64_t features = 0;
        std::uint64_t statuses = 0;         // 16 bits for each Status, of which the lowest is X's and the next O's
        Nine playable = 0;                  // none once the board is closed
        std::array<Nine, 2> winning = {};   // the cells that would win it
        std::array<Nine, 2> spoiling = {};  // the cells that would end the opponent's hope of it
        // Equal for two boards exactly when they have the same owner and playable cells, and do so again after any
        // stones that are played in both. Such boards cannot be told apart by the rest of the game.
        std::uint16_t future = 0;
        std::array<std::uint8_t, 2> needs = {};  // the fewest stones that would win it, or `unwinnable`

        // Whether play can reach it.
        bool is_known() const { return future != 0; }
    };

    // Each of the two tables is made when it is first asked for.
    static const SmallBoards& of(bool closes_when_won);

    // All zero for a board that play cannot reach.
    const Facts& operator[](SmallBoard board) const { return facts_[board.number()]; }

    SmallBoard after(SmallBoard board, int cell, Player player) const {
        return board.with_stone(cell, player, contains((*this)[board].winning[index(player)], cell));
    }

private:
    struct FutureNumbers;
    using Stones = std::array<Nine, 2>;  // by player

    explicit SmallBoards(bool closes_when_won);
    void tabulate(SmallBoard board, Stones stones, FutureNumbers& futures);
    void tabulate_for(SmallBoard board, Stones stones, Player player);

    bool closes_when_won_;
    std::vector<Facts> facts_;
};

}  // namespace zermelo::games
