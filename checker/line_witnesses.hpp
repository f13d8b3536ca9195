#pragma once

#include <limits>

#include "plain_lines.hpp"

namespace zermelo::checker {

// The plain rules of a line game, with its witnesses. docs/formats.md says why each is enough.
template <std::size_t Bits>
class WitnessedLines : public PlainLines<Bits> {
public:
    using State = LinePosition<Bits>;
    using Cells = std::bitset<Bits>;

    WitnessedLines(const Board& board, const Spec& spec) : PlainLines<Bits>(board, spec), columns_(board.columns) {}

    // The witness's cells are on the board.
    bool holds(const Witness& witness, const State& state, Claim claim) const {
        const bool is_plain = this->is_plain();
        if (witness.kind == Step::sequence) return is_plain && is_sequence(witness, state, claim);
        if (is_about_breaker(claim)) {
            // Breaker wins exactly when Maker never does, and only as the last cell is filled.
            if (claim.plies < this->free_cells(state)) return witness.kind == Step::no_line && !claim.wins;
            claim = {Player::x, !claim.wins};
        }
        if (claim.wins) return false;
        if (witness.kind == Step::no_line) return danger(witness, state, claim) == 0;
        if (witness.kind == Step::follow_up) return this->gravity_ && !this->misere_ && is_followed_up(state, claim);
        // Erdős and Selfridge (1973). A defender who takes the heaviest cell keeps the potential from rising from one
        // of its turns to the next, and a stone of the attacker's at most doubles it. A whole line would weigh 1.
        return is_plain && danger(witness, state, claim) < (state.mover == claim.attacker ? whole / 2 : whole);
    }

    // The potential of the lines that could yet give the attacker the game: each weighs 2^-n if it lacks n stones.
    // The defender gets one cell of each of the witness's pairs, and the attacker is granted both on any other line.
    std::uint64_t danger(const Witness& witness, const State& state, Claim claim) const {
        if (is_about_breaker(claim)) claim = {Player::x, false};
        const Player builder = this->misere_ ? opponent(claim.attacker) : claim.attacker;
        const Cells& stones = state.stones[index(builder)];
        const Cells& blockers = state.stones[index(opponent(builder))];
        boost::container::small_vector<Cells, 16> pairs;
        Cells paired;
        for (std::size_t i = 1; i < witness.cells.size(); i += 2) {
            const Cells& pair = pairs.emplace_back(Cells().set(witness.cells[i - 1]).set(witness.cells[i]));
            if ((pair & stones).any() && (pair & blockers).none()) return unbounded;
            paired |= pair;
        }
        if (paired.count() != witness.cells.size()) return unbounded;

        const int stones_left = (std::min(claim.plies, this->free_cells(state)) + (state.mover == builder ? 1 : 0)) / 2;
        std::uint64_t potential = 0;
        for (const Cells& line : this->lines_) {
            if ((line & blockers).any() || static_cast<int>((line & ~stones).count()) > stones_left) continue;
            if (std::ranges::any_of(pairs, [&](const Cells& pair) { return (pair & ~line).none(); })) continue;
            potential += whole >> std::min((line & ~stones & ~paired).count(), weight_bits);
        }
        return potential;
    }

private:
    static constexpr std::size_t weight_bits = 24;
    static constexpr std::uint64_t whole = std::uint64_t{1} << weight_bits;
    static constexpr std::uint64_t unbounded = std::numeric_limits<std::int64_t>::max();

    bool is_about_breaker(Claim claim) const { return this->maker_breaker_ && claim.attacker == Player::o; }

    // Each of the prover's stones leaves the opponent no win and one cell to block, until a stone leaves it two.
    bool is_sequence(const Witness& witness, State state, Claim claim) const {
        const Player prover = claim.prover();
        if (state.mover != prover || (claim.wins && claim.plies <= 2 * std::ssize(witness.cells))) return false;
        Cells counters = winning_cells(state, opponent(prover), this->lines_);
        for (const Code move : witness.cells) {
            if (!this->is_legal(state, move) || counters.reset(move).any()) return false;
            state.stones[index(prover)].set(move);
            const Cells threats = winning_cells(state, prover, this->through_[move]);
            if (threats.count() != 1) return threats.any();
            Code block = 0;
            while (!threats[block]) ++block;
            state.stones[index(opponent(prover))].set(block);
            counters = winning_cells(state, opponent(prover), this->through_[block]);
        }
        return false;
    }

    Cells winning_cells(const State& state, Player player, const std::vector<Cells>& lines) const {
        Cells cells;
        if (!this->has_lines(player)) return cells;
        for (const Cells& line : lines) {
            const Cells gaps = line & ~state.stones[index(player)];
            if (gaps.count() == 1) cells |= gaps;
        }
        return cells & ~state.stones[index(opponent(player))];
    }

    // The defender gets every second cell from the top of each column, unless it can be played at once (Allis 1988).
    // A winning cell of its own may stand for the top. The turns come out even if f is, or if one column changes step.
    bool is_followed_up(const State& state, Claim claim) const {
        if (state.mover != claim.attacker) return false;
        Cells stops = winning_cells(state, opponent(claim.attacker), this->lines_);
        State granted = state;
        for (const Code move : this->moves(state)) {
            stops.reset(move);
            granted.stones[index(claim.attacker)].set(move);
        }
        const auto holds_with = [&](Cell odd_stop) {
            State end = granted;
            for (const Line& column : columns_) {
                auto top = std::ranges::find(column, odd_stop) - column.begin();
                if (top == std::ssize(column)) {
                    for (auto i = --top; i >= 0; i -= 2) top = stops[column[i]] ? i : top;
                } else if ((std::ssize(column) - top) % 2 != 0) {
                    return false;
                }
                for (auto i = top - 1; i >= 0; i -= 2) end.stones[index(claim.attacker)].set(column[i]);
            }
            end.stones[index(claim.attacker)] &= ~state.stones[index(opponent(claim.attacker))];
            return !this->completes(end, claim.attacker, this->lines_);
        };
        if (this->free_cells(state) % 2 == 0) return holds_with(this->ground);
        return std::ranges::any_of(this->order_,
                                   [&](Code cell) { return stops[cell] && holds_with(static_cast<Cell>(cell)); });
    }

    std::vector<Line> columns_;
};

}  // namespace zermelo::checker
