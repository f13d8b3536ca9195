#pragma once

#include <optional>

#include "line/pairing.hpp"
#include "line/threat_sequence.hpp"
#include "zermelo/detail/board.hpp"

namespace zermelo::games {

// Generates the moves worth trying where a line wins and there is no gravity: under the normal rule, and for Maker.
//
// It tries the cheapest arguments first. A side that can complete a line does so, and otherwise it must block the
// opponent's. Then a threat sequence may show that the mover wins. If the opponent has such a sequence, only the moves
// in its relevance zone are kept. The attacker's potential (Erdős and Selfridge 1973) and pairings settle some of the
// rest. These arguments need every free cell to be playable, and all of them hold under a ply limit. They hold under
// `exact=true` too: no move can spoil the opponent's winning cell, and a defender who blocks every open line needs no
// line of its own. The moves are not ordered here, since a search has a network for that.
template <int Capacity>
class LineMoveGenerator {
public:
    using Cells = Bitboard<Capacity>;

    LineMoveGenerator(const LineTable<Capacity>& table, const LineState<Capacity>& state, Question question)
        : table_(table),
          state_(state),
          question_(question),
          attacking_(state.mover == question.attacker),
          attack_(table, state, question.attacker,
                  uses(line_technique("live-lines")) ? stones_left(question.plies, state.free_cells, attacking_)
                                                     : Capacity),
          defence_(table, state, opponent(question.attacker)) {}

    // Appends the candidates among the free cells `tried`. It calls `on_pairing` with each Pairing that succeeds, and
    // with the attacker's move that it answers, if there is one.
    void generate(Cells tried, std::vector<Candidate>& candidates, auto on_pairing) const {
        const Verdict success = verdict_of(attacking_);
        if (uses(line_technique("threats"))) {
            // A win at once is the attacker's fastest, and ends the defender's worries.
            if (mine().wins().any()) return candidates.push_back({mine().wins().first(), success});
            // Any other move loses on the next ply. If that ply is past the limit, this move is as good as any.
            if (theirs().wins().any()) tried = Cells::of(theirs().wins().first());
            // Only one of two winning cells can be blocked.
            if (theirs().wins().has_several() && (attacking_ || question_.plies >= 2))
                return candidates.push_back({tried.first(), verdict_of(!attacking_)});
        }
        if (!mine().wins().any() && !theirs().wins().any()) {
            if (const std::optional<Cell> first = opening_threat()) return candidates.push_back({*first, success});
            if (uses(line_technique("zones"))) tried = in_the_zone(tried);
        }
        const Cells safe = safe_among(tried);
        if (safe.any() && !attacking_) return candidates.push_back({safe.first(), success});
        tried &= ~safe;
        if (tried.any() && may_be_paired()) {
            std::optional<Cell> block;
            with_promising_pairing(attack_, whole_line / 2, pairing_allowance(), [&](auto& pairing) {
                if (attacking_) {
                    tried = unrefuted(pairing, tried, on_pairing);
                } else if (pairing.find_with_block(tried)) {
                    on_pairing(pairing, std::nullopt);
                    block = pairing.block().value_or(tried.first());
                }
            });
            if (block) return candidates.push_back({*block, success});
        }
        tried.for_each([&](Cell cell) { candidates.push_back({cell}); });
    }

private:
    bool uses(unsigned technique) const { return question_.uses(technique); }
    const OpenLines<Capacity>& mine() const { return attacking_ ? attack_ : defence_; }
    const OpenLines<Capacity>& theirs() const { return attacking_ ? defence_ : attack_; }

    // Where a move is forced, the search for pairs can wait for the next position.
    bool may_be_paired() const { return uses(line_technique("pairing")) && !theirs().wins().any(); }

    // A defender who is to move has a block, and so can pair more.
    int pairing_allowance() const { return attacking_ ? 36 : 42; }

    // The attacker's moves against which no pairing is found.
    Cells unrefuted(auto& pairing, const Cells& attacks, auto on_pairing) const {
        if (pairing.find()) {
            on_pairing(pairing, std::nullopt);
            return {};
        }
        // Under a ply limit the attacker mostly wins later, so that few of its moves allow a pairing.
        if (question_.plies < state_.free_cells) return attacks;
        Cells left = attacks;
        pairing.refute(attacks, [&](Cell attack) {
            on_pairing(pairing, attack);
            left &= ~Cells::of(attack);
        });
        return left;
    }

    // The first stone of a sequence of the mover's. A double threat is one of a single stone. The defender's may take
    // any time, since the attacker can do nothing meanwhile.
    std::optional<Cell> opening_threat() const {
        const int most_plies = uses(line_technique("sequences")) ? Question::unlimited
                               : uses(line_technique("threats")) ? 3
                                                                 : 0;
        if (!mine().threat_makers().any()) return std::nullopt;
        ThreatSequence<Capacity> sequence(table_, state_, state_.mover);
        if (!sequence.find(mine(), attacking_ ? std::min(most_plies, question_.plies) : most_plies))
            return std::nullopt;
        return sequence.moves().front();
    }

    // If the opponent has a sequence after a pass, every move outside its zone loses to it.
    Cells in_the_zone(const Cells& tried) const {
        if (!theirs().threat_makers().any()) return tried;
        ThreatSequence<Capacity> sequence(table_, state_, opponent(state_.mover));
        if (!sequence.find(theirs(), attacking_ ? Question::unlimited : question_.next().plies)) return tried;
        return tried & sequence.zone(mine());
    }

    // Erdős and Selfridge (1973): a defender who always takes the heaviest cell keeps the potential from rising from
    // one of its turns to the next, and a completed line weighs 1. One move of the attacker at most doubles it. Weights
    // that are rounded up only make the bound less bold. Below this, the attacker has failed after the mover's move.
    LineWeight safe_potential() const {
        if (uses(line_technique("potential"))) return attacking_ ? whole_line : whole_line / 2;
        return uses(line_technique("live-lines")) ? 1 : 0;
    }

    // The moves that leave the potential below that.
    Cells safe_among(const Cells& moves) const {
        const LineWeight potential = attack_.potential();
        // The defender's stone seldom takes away more than three quarters of it.
        if (potential >= (attacking_ ? whole_line : 2 * whole_line)) return {};
        const auto through = attack_.weights();
        const LineWeight bound = safe_potential();
        Cells safe;
        moves.for_each([&](Cell cell) {
            safe |=
                Cells::of(cell).only_if((attacking_ ? potential + through[cell] : potential - through[cell]) < bound);
        });
        return safe;
    }

    const LineTable<Capacity>& table_;
    const LineState<Capacity>& state_;
    Question question_;
    bool attacking_;
    OpenLines<Capacity> attack_;
    OpenLines<Capacity> defence_;
};

}  // namespace zermelo::games
