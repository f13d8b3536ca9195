#pragma once

#include "line/mirror.hpp"
#include "line/pairing.hpp"
#include "zermelo/detail/proof_format.hpp"

namespace zermelo::games {

// In misère, the defender avoids every line if their potential is below this (Lu 1991). It takes the lightest cell, so
// the attacker's next stone takes away at least as much as its own has added. A last stone that gets no answer at most
// doubles the potential.
constexpr LineWeight avoidable_potential(int free_cells, bool attacker_moves) {
    return (free_cells % 2 != 0) == attacker_moves ? whole_line : whole_line / 2;
}

// Generates the moves of a misère game, where whoever completes a line loses, with or without gravity.
//
// Here a stone can hurt its owner, so nothing has to be blocked. A move that completes a line need not be tried while
// there is another. The attacker wins only by a line of the defender's, so it has failed once the defender can complete
// none in time. Without gravity, the defender may also avoid its lines by their potential, by pairs or by mirroring,
// and the attacker may win by mirroring. All of this holds under a ply limit.
template <int Capacity>
class MisereMoveGenerator {
public:
    using Cells = Bitboard<Capacity>;

    MisereMoveGenerator(const LineBoard& board, const LineTable<Capacity>& table, const LineState<Capacity>& state,
                        Question question)
        : board_(board),
          table_(table),
          state_(state),
          question_(question),
          attacking_(state.mover == question.attacker),
          attack_(table, state, question.attacker),
          defence_(table, state, opponent(question.attacker),
                   uses(line_technique("live-lines")) ? stones_left(question.plies, state.free_cells, !attacking_)
                                                      : Capacity) {}

    // Appends the candidates among the playable cells `tried`. Where pairs settle the question, it calls `on_witness`
    // with their step, their verdict and what has found them.
    void generate(Cells tried, std::vector<Candidate>& candidates, auto on_witness) const {
        const Verdict success = verdict_of(attacking_);
        // Completing a line loses at once, so that move succeeds for neither side.
        const Cells& losing = (attacking_ ? attack_ : defence_).wins();
        if (uses(line_technique("threats")) && (tried & ~losing).any()) tried &= ~losing;

        const Weights defenders = defence_.weights();
        const LineWeight bound = safe_potential();
        if (defence_.potential() < bound) {
            if (!attacking_) candidates.push_back({lightest(tried, defenders), success});
            return;
        }
        if (is_mirrored(on_witness)) return;
        const Mirrorings mirrorings = mirroring_moves();
        if (mirrorings.succeeding) return candidates.push_back({*mirrorings.succeeding, success});
        if (const std::optional<Cell> cell = move_by_pairs(on_witness)) {
            if (!attacking_) candidates.push_back({*cell, success});
            return;
        }
        tried.for_each([&](Cell cell) {
            if (!attacking_ || defence_.potential() - defenders[cell] >= bound) candidates.push_back({cell});
        });
        if (uses(line_technique("ordering"))) order(candidates, defenders, mirrorings.safe);
    }

private:
    using Weights = typename OpenLines<Capacity>::Weights;

    // The moves after which the mover can mirror.
    struct Mirrorings {
        Cells safe;
        std::optional<Cell> succeeding;
    };

    // With fewer free cells, the search is quicker than the hunt for pairs.
    bool has_room_for_pairs() const { return state_.free_cells >= 8 && !board_.gravity; }
    bool may_mirror() const { return has_room_for_pairs() && uses(line_technique("mirror")) && !board_.is_exact(); }
    bool uses(unsigned technique) const { return question_.uses(technique); }

    static Cell lightest(const Cells& cells, const Weights& weights) {
        Cell best = cells.first();
        cells.for_each([&](Cell cell) { best = weights[cell] < weights[best] ? cell : best; });
        return best;
    }

    LineWeight safe_potential() const {
        if (uses(line_technique("potential")) && !board_.gravity)
            return avoidable_potential(state_.free_cells, attacking_);
        return uses(line_technique("live-lines")) ? 1 : 0;
    }

    // If there is a pairing, the move that the defender would play by it. It answers a stone in a pair by its partner,
    // and any other by the lightest cell outside them. If there is none, the attacker will fill the last cell, so the
    // defender can begin a pair and never has to finish it.
    std::optional<Cell> move_by_pairs(auto on_witness) const {
        std::optional<Cell> move;
        if (!has_room_for_pairs() || !uses(line_technique("pairing"))) return move;
        const LineWeight bound = avoidable_potential(state_.free_cells, attacking_);
        with_promising_pairing(defence_, bound, bound == whole_line ? 48 : 36, [&](auto& pairing) {
            if (!pairing.find()) return;
            on_witness(proof::Step::pairing, Verdict::no, pairing);
            move = pairing.lightest(free());
        });
        return move;
    }

    Cells free() const { return table_.all() & ~state_.taken(); }

    // Whether the replier succeeds by it, where it is safe.
    bool succeeds(const Mirror<Capacity>& mirror, bool replier_attacks) const {
        return !replier_attacks || (question_.plies >= state_.free_cells - 1 && mirror.forces_a_line());
    }

    // Whether the opponent succeeds by mirroring.
    bool is_mirrored(auto on_witness) const {
        if (state_.free_cells % 2 != 0 || !may_mirror()) return false;
        return std::ranges::any_of(board_.involutions, [&](const Permutation& images) {
            if (Mirror<Capacity>::unpaired(free(), images).any()) return false;
            const Mirror<Capacity> mirror(table_, state_, free(), images);
            if (!mirror.is_safe() || !succeeds(mirror, !attacking_)) return false;
            on_witness(proof::Step::mirror, verdict_of(!attacking_), mirror);
            return true;
        });
    }

    Mirrorings mirroring_moves() const {
        Mirrorings moves;
        if (state_.free_cells % 2 == 0 || !may_mirror()) return moves;
        for (const Permutation& images : board_.involutions) {
            const Cells odd = Mirror<Capacity>::unpaired(free(), images);
            if (odd.has_several() || table_.has_line_through(state_.of(state_.mover) | odd, odd.first())) continue;
            const Mirror<Capacity> mirror(table_, state_.after(odd.first()), free() & ~odd, images);
            if (!mirror.is_safe()) continue;
            if (succeeds(mirror, attacking_)) return {odd, odd.first()};
            moves.safe |= odd;
        }
        return moves;
    }

    // A stone on an open line brings its owner nearer to losing, or frees the opponent of that line. A defender whose
    // potential is near the bound minds only its own.
    void order(std::vector<Candidate>& candidates, const Weights& defenders, const Cells& first) const {
        const bool is_nearly_safe = !attacking_ && defence_.potential() < 2 * whole_line;
        const Weights attackers = is_nearly_safe ? Weights{} : attack_.weights();
        std::ranges::sort(candidates, {}, [&](const Candidate& one) {
            return (first.has(one.move) ? 0 : 1 + attackers[one.move] + defenders[one.move]) * Capacity + one.move;
        });
        for (std::size_t rank = 0; rank < candidates.size(); ++rank) {
            const auto effort = static_cast<ProofNumbers::Number>(1 + 64 * rank);
            candidates[rank].numbers = ProofNumbers{effort, 1}.seen_by(attacking_);
        }
    }

    const LineBoard& board_;
    const LineTable<Capacity>& table_;
    const LineState<Capacity>& state_;
    Question question_;
    bool attacking_;
    OpenLines<Capacity> attack_;
    OpenLines<Capacity> defence_;  // those that the defender could complete in time
};

}  // namespace zermelo::games
