#pragma once

#include <cstdint>
#include <string_view>

namespace zermelo {

enum class Player : std::uint8_t { x, o };

enum class Outcome : std::uint8_t { x_wins, draw, o_wins };

// What is known of X's final score with best play. Both ends are included.
struct ScoreBounds {
    static constexpr int largest = 30'000;

    int least = -largest;
    int most = largest;

    friend constexpr bool operator==(ScoreBounds, ScoreBounds) = default;
};

constexpr Player opponent(Player player) { return static_cast<Player>(static_cast<int>(player) ^ 1); }

constexpr Outcome win_for(Player player) { return player == Player::x ? Outcome::x_wins : Outcome::o_wins; }

// The winner of a game that is not drawn.
constexpr Player winner(Outcome outcome) { return outcome == Outcome::x_wins ? Player::x : Player::o; }

// 0 for X and 1 for O: for arrays with an element per player.
constexpr int index(Player player) { return static_cast<int>(player); }

constexpr std::string_view name(Player player) { return player == Player::x ? "X" : "O"; }

constexpr std::string_view name(Outcome outcome) { return outcome == Outcome::draw ? "draw" : name(winner(outcome)); }

}  // namespace zermelo
