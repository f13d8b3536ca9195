#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "zermelo/question.hpp"

// What a proof says. docs/formats.md is its specification.
namespace zermelo::proof {

// A question with its answer: `attacker` can force a win within `plies`, or cannot. With a `margin`, it is about
// finishing so many points ahead or more.
struct Claim {
    Player attacker = Player::x;
    bool wins = false;
    int plies = Question::unlimited;
    std::optional<std::int16_t> margin = {};

    constexpr Question question(Switches switches = 0) const {
        return {attacker, plies, switches, margin.value_or(1), margin.has_value()};
    }
    // The side that succeeds, and whose strategy the proof is.
    constexpr Player prover() const { return wins ? attacker : opponent(attacker); }
    // Only for a claim without a margin.
    constexpr bool is_met_by(Outcome outcome) const { return (outcome == win_for(attacker)) == wins; }
    // Endless play is a draw, with a score of 0.
    constexpr bool is_met_by_endless_play() const {
        return plies == Question::unlimited && question().is_met_by(0) == wins;
    }
    // The same claim, one ply later.
    constexpr Claim next() const { return {attacker, wins, question().next().plies, margin}; }
    // From the same claim with this limit: a win in no more plies, or a failure in no fewer.
    constexpr bool follows_from(int limit) const { return wins ? limit <= plies : limit >= plies; }

    bool operator==(const Claim&) const = default;
};

inline constexpr std::uint64_t most_lemma_nodes = std::uint64_t{1} << 30;

// Of a part. The first part's is that of the whole proof, and the others name no game and no trusted techniques.
struct Header {
    std::string game;       // the full spec
    std::string rule_file;  // the text of the one that the spec names, if any
    std::string position;
    Player mover = Player::x;
    std::vector<Claim> claims = {};
    std::vector<std::string> trusted = {};  // the plugin's techniques whose hooks it may cite
    // A position with so many nodes below it is a lemma, which later parts may cite.
    std::optional<std::uint64_t> lemma_nodes = {};
};

// A move, as a proof numbers it.
using Code = std::uint32_t;

// How the claim is shown at a position. Numbers from `move` up are moves.
enum class Step : std::uint8_t {
    replies,
    threat,
    known,
    symmetry,
    no_line,
    potential,
    pairing,
    sequence,
    follow_up,
    zones,
    pass,
    reply,
    cover,
    mirror,
    later,
    hooks,
    lemma = pass,  // outside zones
    move = 16
};

// A witness shows the claim by itself.
constexpr bool is_witness(Step step) {
    return (step >= Step::no_line && step <= Step::follow_up) || step == Step::mirror;
}
constexpr bool has_list(Step step) { return step == Step::pairing || step == Step::sequence || step == Step::mirror; }

// The image of each cell.
using CellMap = std::vector<std::uint16_t>;

}  // namespace zermelo::proof
