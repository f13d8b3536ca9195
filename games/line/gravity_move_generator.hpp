#pragma once

#include <array>
#include <optional>
#include <vector>

#include "line/gravity_weights.hpp"
#include "line/line_shapes.hpp"
#include "line/line_state.hpp"
#include "line/line_table.hpp"
#include "line/line_techniques.hpp"

namespace zermelo::games {

// Generates the moves worth trying where a line wins and stones fall, as in Connect Four: under the normal rule, and
// for Maker.
//
// Only the lowest free cell of a column can be played, so a winning cell higher up is no threat yet, but whoever plays
// just below the opponent's loses. The defender can also *follow up* (Allis 1988): it answers each stone by the one on
// top of it, and so decides who gets which cells. If the attacker's share holds no line, the attacker cannot win. All
// of this holds under a ply limit.
//
// Cells are numbered up each column, so the cell above another is the next bit.
template <int Capacity>
class GravityMoveGenerator {
public:
    using Cells = Bitboard<Capacity>;
    using State = LineState<Capacity>;

    GravityMoveGenerator(const LineBoard& board, const LineTable<Capacity>& table, const GravityWeights& weights)
        : rule_(board.rule), weights_(weights), all_(table.all()) {
        for (Cell cell = board.cells(); cell-- > 0;) {
            if (board.hypergraph.below[cell] == Hypergraph::ground) on_the_ground_.add(cell);
            if (cell + 1 == board.cells() || on_the_ground_.has(cell + 1) || !upper_.has(cell + 1)) upper_.add(cell);
        }
        if (!board.gravity) return;
        shapes_ = LineShapes<Capacity>(board.hypergraph.lines);
        columns_.resize(board.cells());
        for (Cell cell = 0; cell < board.cells(); ++cell) {
            for (Cell other = cell + 1; other < board.cells() && !on_the_ground_.has(other); ++other) {
                columns_[cell].above.add(other);
                columns_[other].below.add(cell);
            }
        }
    }

    // Without gravity, every cell is on the ground.
    Cells playable(const Cells& taken) const { return (on_the_ground_ | taken.raised()) & all_ & ~taken; }

    // Whether the attacker, who has `stones` and is to move, never gets a line. If the free cells are even in number,
    // those of each column pair off from the top, and an even number of playable cells are left over. The defender
    // answers the lower cell of a pair by the upper, and a cell that is left over by another (Allis 1988).
    //
    // `stops` are some of the defender's winning cells. One that cannot be played yet may serve as the top of its
    // column, since the game ends there. An upper one changes no pair. A lower one makes an odd number even.
    bool is_followed_up(const Cells& stones, const Cells& taken, int free_cells, Cells stops) const {
        const Cells open = playable(taken);
        stops &= ~taken & ~open;
        if (free_cells % 2 != 0 && !(stops & ~upper_).any()) return false;
        Cells lower = all_ & ~taken & ~upper_;
        (stops & upper_).for_each([&](Cell stop) { lower &= ~columns_[stop].above; });
        if (free_cells % 2 == 0) return !shapes_.has_line(stones | open | lower);
        bool holds = false;
        (stops & ~upper_).for_each([&](Cell stop) {
            const auto& [above, below] = columns_[stop];
            const Cells others = lower & ~(above | below | Cells::of(stop));
            holds = holds || !shapes_.has_line(stones | open | others | (below & upper_ & ~taken));
        });
        return holds;
    }

    Cells wins_of(Player side, const Cells& stones, const Cells& among) const {
        return lines_count_for(side, rule_) ? shapes_.wins(stones, among) : Cells();
    }

    // Appends the candidates among the playable cells `tried`.
    void generate(const LineTable<Capacity>& table, const State& state, Question question, Cells tried,
                  std::vector<Candidate>& candidates) const {
        const bool attacking = state.mover == question.attacker;
        const Cells free = all_ & ~state.taken();
        const Cells open = playable(state.taken());
        const Cells my_wins = wins_of(state.mover, state.of(state.mover), free);
        const Cells their_wins = wins_of(opponent(state.mover), state.of(opponent(state.mover)), free);
        if (question.uses(line_technique("threats"))) {
            // A win at once is the attacker's fastest, and ends the defender's worries.
            if ((my_wins & open).any()) return candidates.push_back({(my_wins & open).first(), verdict_of(attacking)});
            if (attacking || question.plies >= 2) tried = not_losing(tried, open, their_wins);
            if (!tried.any()) return;
        }
        // The attacker has no win on its next turn and no later turn, or no line at all.
        if ((question.uses(line_technique("threats")) && question.plies <= (attacking ? 2 : 3)) ||
            (question.uses(line_technique("live-lines")) && !shapes_.has_line(state.of(question.attacker) | free))) {
            if (!attacking) candidates.push_back({tried.first(), Verdict::no});
            return;
        }
        if (question.uses(line_technique("follow-up")) && !attacking) {
            if (const std::optional<Cell> cell = starting_follow_up(state, tried, my_wins))
                return candidates.push_back({*cell, Verdict::no});
        }
        if (!question.uses(line_technique("ordering")) || !tried.has_several())
            return tried.for_each([&](Cell cell) { candidates.push_back({cell}); });
        add_by_score(table, state, attacking, tried, my_wins, candidates);
    }

private:
    // Not fitted: a double threat nearly always wins, so it is to come first.
    static constexpr int for_double_threat = 4000;

    // A winning cell of the opponent's must be blocked if it is playable, and else must not be uncovered.
    static Cells not_losing(const Cells& tried, const Cells& open, const Cells& their_wins) {
        const Cells threats = their_wins & open;
        if (threats.has_several()) return {};
        return (threats.any() ? threats : tried) & ~(their_wins & ~open).lowered();
    }

    // A move of the defender's, which has these winning cells, after which it can follow up.
    std::optional<Cell> starting_follow_up(const State& state, Cells tried, const Cells& wins) const {
        if (state.free_cells % 2 == 0 && !(wins & ~upper_).any()) return std::nullopt;
        for (; tried.any(); tried &= ~Cells::of(tried.first())) {
            const Cells taken = state.taken() | Cells::of(tried.first());
            if (is_followed_up(state.of(opponent(state.mover)), taken, state.free_cells - 1, wins))
                return tried.first();
        }
        return std::nullopt;
    }

    int score_of(const LineTable<Capacity>& table, Cell cell, const State& state, bool attacking, Cells wins) const {
        const Cells& mine = state.of(state.mover);
        const Cells& theirs = state.of(opponent(state.mover));
        const Cells stone = Cells::of(cell);
        const Cells taken = state.taken() | stone;
        int score = upper_.has(cell) ? weights_.for_upper_cell[attacking ? 1 : 0] : 0;
        for (const Cells& line : table.through(cell)) {
            const Cells gaps = line & ~taken;
            const int needed = std::min(gaps.count(), 3);
            const int is_mine = static_cast<int>(!(line & theirs).any());
            const int was_theirs = static_cast<int>(!(line & mine).any());
            wins |= gaps.only_if((is_mine & static_cast<int>(needed == 1)) != 0);
            score += is_mine * weights_.per_own_line[needed] + was_theirs * weights_.per_blocked_line[needed];
        }
        const Cells soon = wins & playable(taken);
        const Cells later = wins & ~soon;
        if (soon.has_several() || (soon & later.lowered()).any()) score += for_double_threat;
        return score + weights_.per_win * wins.count() + weights_.per_playable_win * soon.count() +
               weights_.per_uncovered_win * (soon & stone.raised()).count() +
               weights_.per_kept_win * (later & (state.free_cells % 2 != 0 ? upper_ : ~upper_)).count();
    }

    void add_by_score(const LineTable<Capacity>& table, const State& state, bool attacking, const Cells& tried,
                      const Cells& wins, std::vector<Candidate>& candidates) const {
        std::array<int, Capacity> order;  // the score above the cell, the greatest first
        std::size_t count = 0;
        tried.for_each([&](Cell cell) {
            const int entry = score_of(table, cell, state, attacking, wins) * 512 + cell;
            std::size_t place = count++;
            for (; place > 0 && order[place - 1] < entry; --place) order[place] = order[place - 1];
            order[place] = entry;
        });
        for (std::size_t rank = 0; rank < count; ++rank) {
            const auto effort = static_cast<ProofNumbers::Number>(1 + 64 * rank);
            candidates.push_back({order[rank] & 511, Verdict::open, ProofNumbers{effort, 1}.seen_by(attacking)});
        }
    }

    struct Column {
        Cells above;
        Cells below;
    };

    LineRule rule_;
    const GravityWeights& weights_;
    std::vector<Column> columns_;  // by cell
    Cells all_;
    Cells on_the_ground_;
    Cells upper_;  // the top of each column, and every second cell down from there
    LineShapes<Capacity> shapes_;
};

}  // namespace zermelo::games
