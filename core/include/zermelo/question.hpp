#pragma once

#include <cstdint>
#include <limits>

#include "zermelo/outcome.hpp"

namespace zermelo {

// Which of a game's techniques are on: bit i stands for the i-th that the game lists.
using Switches = std::uint32_t;

// The one thing that a solver is asked: can `attacker` force a win within `plies` more plies? If it `is_scored`, it
// asks instead whether the attacker can finish `margin` points ahead or more, and has no limit on the plies.
struct Question {
    static constexpr int unlimited = std::numeric_limits<int>::max();

    Player attacker = Player::x;
    int plies = unlimited;
    Switches switches = ~Switches{0};
    std::int16_t margin = 1;  // a win is a margin of 1 or more
    bool is_scored = false;

    constexpr bool uses(unsigned technique) const { return (switches >> technique & 1U) != 0; }

    // Whether X's final `score` makes the answer yes.
    constexpr bool is_met_by(int score) const { return (attacker == Player::x ? score : -score) >= margin; }

    // The same question, one ply later.
    constexpr Question next() const {
        return {attacker, plies == unlimited ? unlimited : plies - 1, switches, margin, is_scored};
    }

    friend constexpr bool operator==(Question, Question) = default;
};

// The answer to a question; `open` says nothing.
enum class Verdict : std::uint8_t { open, yes, no };

constexpr Verdict verdict_of(bool attacker_wins) { return attacker_wins ? Verdict::yes : Verdict::no; }

// Estimates of the effort that is left to answer yes (`proof`) and to answer no (`disproof`).
struct alignas(std::uint64_t) ProofNumbers {
    using Number = std::uint32_t;

    static constexpr Number infinite = std::numeric_limits<Number>::max();
    // Sums saturate here, so that no amount of effort is taken for an answer.
    static constexpr Number largest = infinite - 1;

    Number proof = 1;
    Number disproof = 1;

    static constexpr ProofNumbers of(Verdict verdict) {
        if (verdict == Verdict::open) return {};
        return verdict == Verdict::yes ? ProofNumbers{0, infinite} : ProofNumbers{infinite, 0};
    }

    constexpr bool solved() const { return proof == 0 || disproof == 0; }
    constexpr Verdict verdict() const { return solved() ? verdict_of(proof == 0) : Verdict::open; }
    constexpr bool below(ProofNumbers limit) const { return proof < limit.proof && disproof < limit.disproof; }

    // The numbers as one side sees them: `proof` is then the effort for that side to succeed. Its own inverse.
    constexpr ProofNumbers seen_by(bool attacker) const { return attacker ? *this : ProofNumbers{disproof, proof}; }

    friend constexpr bool operator==(ProofNumbers, ProofNumbers) = default;
};

}  // namespace zermelo
