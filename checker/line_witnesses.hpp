#pragma once

#include <limits>
#include <span>

#include "plain_lines.hpp"

namespace zermelo::checker {

// The plain rules of a line game, with its witnesses. docs/formats.md says why each is enough.
template <std::size_t Bits>
class WitnessedLines : public PlainLines<Bits> {
public:
    using State = LinePosition<Bits>;
    using Cells = std::bitset<Bits>;

    WitnessedLines(const Board& board, const std::vector<Line>& overlines, const Spec& spec)
        : PlainLines<Bits>(board, overlines, spec), columns_(board.columns) {}

    // The witness's cells are on the board.
    bool holds(const Witness& witness, const State& state, Claim claim) const {
        if (witness.kind == Step::sequence) return this->is_plain() && is_sequence(witness, state, claim);
        if (witness.kind == Step::mirror) return is_mirror(witness, state, claim);
        if (is_about_breaker(claim)) {
            // Breaker wins exactly when Maker never does, and only as the last cell is filled.
            if (claim.plies < this->free_cells(state)) return witness.kind == Step::no_line && !claim.wins;
            claim = {Player::x, !claim.wins};
        }
        if (claim.wins) return false;
        if (witness.kind == Step::no_line) return danger(witness, state, claim) == 0;
        if (witness.kind == Step::follow_up)
            return this->gravity_ && !this->misere_ && !this->is_exact() && is_followed_up(state, claim);
        // Erdős and Selfridge (1973). A defender who takes the heaviest cell keeps the potential from rising from one
        // of its turns to the next, and a stone of the attacker's at most doubles it. A whole line would weigh 1. In
        // misère the lightest cell does the same (Lu 1991), and only a last stone that gets no answer may double it.
        const bool attacker_moves = state.mover == claim.attacker;
        const bool may_double = this->misere_ ? (this->free_cells(state) % 2 == 0) == attacker_moves : attacker_moves;
        return !this->gravity_ && danger(witness, state, claim) < (may_double ? whole / 2 : whole);
    }

    std::uint64_t risk(const Witness& witness, const State& state, Claim claim, Code move) const {
        if (!this->misere_) {
            const State next = this->play(state, move);
            return holds({Step::follow_up}, next, claim.next()) ? 0 : 1 + danger(witness, next, claim.next());
        }
        // First the partner of the opponent's stone, then the lightest unpaired cell, and then a new pair.
        const auto place = std::ranges::find(witness.cells, move);
        if (place == witness.cells.end()) return 1 + potential(this->through_[move], pairs_of(witness), state, claim);
        const Code partner = witness.cells[(place - witness.cells.begin()) ^ 1];
        return state.stones[index(opponent(state.mover))][partner] ? 0
               : this->is_legal(state, partner)                    ? unbounded - 1
                                                                   : unbounded;
    }

private:
    static constexpr int most_mirror_steps = 1 << 20;
    static constexpr std::size_t weight_bits = 24;
    static constexpr std::uint64_t whole = std::uint64_t{1} << weight_bits;
    static constexpr std::uint64_t unbounded = std::numeric_limits<std::int64_t>::max();

    bool is_about_breaker(Claim claim) const { return this->maker_breaker_ && claim.attacker == Player::o; }

    struct Pairs {
        boost::container::small_vector<Cells, 16> each;
        Cells all;
    };

    static Pairs pairs_of(const Witness& witness) {
        Pairs pairs;
        for (std::size_t i = 1; i < witness.cells.size(); i += 2)
            pairs.all |= pairs.each.emplace_back(Cells().set(witness.cells[i - 1]).set(witness.cells[i]));
        return pairs;
    }

    // Unbounded if two pairs share a cell, or if the defender has missed its turn to answer in one.
    std::uint64_t danger(const Witness& witness, const State& state, Claim claim) const {
        if (is_about_breaker(claim)) claim = {Player::x, false};
        const Cells& attackers = state.stones[index(claim.attacker)];
        const Cells& defenders = state.stones[index(opponent(claim.attacker))];
        const auto is_broken = [&](const Cells& pair) {
            return this->misere_ ? (pair & (attackers | defenders)).any()
                                 : (pair & attackers).any() && (pair & defenders).none();
        };
        const Pairs pairs = pairs_of(witness);
        if (pairs.all.count() != witness.cells.size() || std::ranges::any_of(pairs.each, is_broken)) return unbounded;
        return potential(this->lines_, pairs, state, claim);
    }

    // Of those `lines` that could yet give the attacker the game: each weighs 2^-n if it lacks n stones. The builder
    // gets at most one cell of each of the pairs, and is granted both on any other line.
    std::uint64_t potential(const std::vector<Cells>& lines, const Pairs& pairs, const State& state,
                            Claim claim) const {
        const Player builder = this->misere_ ? opponent(claim.attacker) : claim.attacker;
        const Cells& stones = state.stones[index(builder)];
        const int stones_left = (std::min(claim.plies, this->free_cells(state)) + (state.mover == builder ? 1 : 0)) / 2;
        std::uint64_t sum = 0;
        for (const Cells& line : lines) {
            if ((line & state.stones[index(opponent(builder))]).any() ||
                static_cast<int>((line & ~stones).count()) > stones_left)
                continue;
            if (this->is_spoiled(line, stones)) continue;
            if (std::ranges::any_of(pairs.each, [&](const Cells& pair) { return (pair & ~line).none(); })) continue;
            sum += whole >> std::min((line & ~stones & ~pairs.all).count(), weight_bits);
        }
        return sum;
    }

    // The prover answers each stone by its partner. Before it could complete a line, the opponent has completed one.
    bool is_mirror(const Witness& witness, const State& state, Claim claim) const {
        if (!this->misere_ || this->gravity_ || this->is_exact() || state.mover == claim.prover()) return false;
        const std::span<const Code> cells(witness.cells.data(), witness.cells.size());
        Cells free;
        for (const Code cell : cells) free[cell] = this->is_legal(state, cell);
        if (cells.size() % 2 != 0 || free.count() != cells.size() || std::ssize(cells) != this->free_cells(state))
            return false;

        const Cells& leaders = state.stones[index(state.mover)];
        for (const Cells& line : this->lines_) {
            if ((line & leaders).any()) continue;
            Cells partners;
            for (std::size_t i = 0; i < cells.size(); ++i) partners[cells[i ^ 1]] = line[cells[i]];
            if ((partners & line).none() && !this->has_any_of(this->lines_, leaders | partners)) return false;
        }
        int steps = most_mirror_steps;
        return !claim.wins || (claim.plies >= std::ssize(cells) - 1 && !may_avoid(leaders, cells, steps));
    }

    // Whether one cell of each pair can join the stones without a line, or the steps run out.
    bool may_avoid(const Cells& stones, std::span<const Code> pairs, int& steps) const {
        if (pairs.empty() || --steps < 0) return true;
        return std::ranges::any_of(pairs.first(2), [&](Code cell) {
            const Cells more = Cells(stones).set(cell);
            return !this->has_any_of(this->through_[cell], more) && may_avoid(more, pairs.subspan(2), steps);
        });
    }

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
            if (gaps.count() == 1 && !this->is_spoiled(line, state.stones[index(player)])) cells |= gaps;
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
