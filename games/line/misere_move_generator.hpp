#pragma once

#include <span>

#include "line/line_state.hpp"
#include "line/line_techniques.hpp"

namespace zermelo::games {

// Generates the moves of a misère game, where whoever completes a line loses, with or without gravity.
//
// Here a stone can hurt its owner, so nothing has to be blocked, and neither pairings nor potentials bound anything.
// Two arguments remain, and both hold under a ply limit. A move that completes a line need not be tried while there is
// another. And the attacker wins only by a line of the defender's, so it has failed once the defender can complete none
// in time.
template <int Capacity>
class MisereMoveGenerator {
public:
    using Cells = Bitboard<Capacity>;

    MisereMoveGenerator(std::span<const Cells> lines, const LineState<Capacity>& state, Question question)
        : question_(question), attacking_(state.mover == question.attacker) {
        const Cells& mine = state.of(state.mover);
        const Cells& theirs = state.of(opponent(state.mover));
        const Cells free = ~state.taken();
        const int reach = stones_left(question.plies, state.free_cells, !attacking_);

        for (const Cells& line : lines) {
            const bool open_to_me = !(line & theirs).any();
            const bool open_to_them = !(line & mine).any();
            if (!open_to_me && !open_to_them) continue;
            const Cells gaps = line & free;
            const int needed = gaps.count();
            if (needed == 1 && open_to_me) losing_ = losing_ | gaps;

            const int live = (attacking_ ? open_to_them : open_to_me) && needed <= reach ? 1 : 0;
            const LineWeight cost = weight_of_line(needed) * ((open_to_me ? 1 : 0) + (open_to_them ? 1 : 0));
            live_ += live;
            gaps.for_each([&](Cell cell) {
                live_through_[cell] += live;
                cost_[cell] += cost;
            });
        }
    }

    // Appends the candidates among `tried`.
    void generate(Cells tried, std::vector<Candidate>& candidates) const {
        // Completing a line loses at once, so that move succeeds for neither side.
        if (question_.uses(line_technique("threats")) && (tried & ~losing_).any()) tried = tried & ~losing_;
        tried.for_each([&](Cell cell) { candidates.push_back({cell, verdict_after(cell)}); });
        if (!question_.uses(line_technique("ordering"))) return;
        std::ranges::sort(candidates, {}, [&](const Candidate& one) { return std::pair(cost_[one.move], one.move); });
        for (std::size_t rank = 0; rank < candidates.size(); ++rank) {
            const auto effort = static_cast<ProofNumbers::Number>(1 + 64 * rank);
            candidates[rank].numbers = ProofNumbers{effort, 1}.seen_by(attacking_);
        }
    }

private:
    // The attacker wins only by a line of the defender's.
    Verdict verdict_after(Cell cell) const {
        const int live = attacking_ ? live_ - live_through_[cell] : live_;
        return question_.uses(line_technique("live-lines")) && live == 0 ? Verdict::no : Verdict::open;
    }

    Question question_;
    bool attacking_;
    Cells losing_;
    int live_ = 0;  // the lines that the defender could complete in time
    std::array<int, Capacity> live_through_{};
    // A stone on an open line brings its owner nearer to losing, or frees the opponent of that line.
    std::array<LineWeight, Capacity> cost_{};
};

}  // namespace zermelo::games
