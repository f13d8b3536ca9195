#pragma once

#include <bit>

#include "ultimate/ultimate_tempo.hpp"
#include "zermelo/detail/named.hpp"

namespace zermelo::games {

inline constexpr std::array<Technique, 11> ultimate_techniques{{
    {"threats", "sees a win in one move before the position is searched", early_answer_hook},
    {"live-lines", "stops when the attacker has no line of boards left", early_answer_hook},
    {"classes", "merges small boards that have the same future", search_key_hook},
    {"ordering", "estimates proof numbers by a learned network", features_hook},
    {"last-line", "counts a move that ends the attacker's last hope as a win for the defender",
     early_answer_hook | candidates_hook},
    {"safe-moves", "drops the moves that hand over a winning board", early_answer_hook | candidates_hook},
    {"traps", "sees a move that leaves the opponent no safe reply", early_answer_hook},
    {"forced-traps", "sees that each of one or two safe moves allows a trap", early_answer_hook},
    {"dominance", "does not give a free move where the same board can be won without", candidates_hook},
    {"tempo", "stops when the attacker has too few moves left for any line of boards", early_answer_hook},
    {"parity", "rounds a limit down to the attacker's last move", framing_hook},
}};

consteval unsigned ultimate_technique(std::string_view name) {
    return detail::technique_bit(ultimate_techniques, name);
}

// Ultimate's tactics: what can be seen within four plies from sets of boards and cells, without the table.
//
// A move sends the opponent to the board that its cell names, or anywhere if that board is closed. So once the opponent
// could win the game in some board, that board is *deadly*, and a *safe* move must not let the opponent in. A *trap* is
// a move that leaves no safe reply. The tactics hold under every rule set, except where one says otherwise, and each
// checks that it fits in the plies left.
//
// A player *finishes* in a board by one stone there that settles the question in its favour: one that completes its
// line of boards, or for the defender one that leaves the attacker no way to win. Such a board stays so until a stone
// is played in it, since won boards stay won, and the attacker's own stones close none of its lines.
class UltimateTactics {
public:
    UltimateTactics(const SmallBoards& small, UltimateRuleSet rule_set, Question question)
        : small_(small), rule_set_(rule_set), question_(question) {}

    // False only if no play at all, however obliging the defender, ends in a win for the attacker.
    bool may_still_win(const UltimateState& state) const {
        return has_line(state.winnable(question_.attacker)) || best_lead(state) > 0;
    }

    bool is_too_slow(const UltimateState& state) const {
        return question_.plies != Question::unlimited &&
               UltimateTempo(small_, rule_set_, state, question_).is_too_slow();
    }

    // Only a count of the boards can make the attacker win on the defender's move.
    int usual_plies(const UltimateState& state) const {
        const int plies = question_.plies;
        if (!question_.uses(ultimate_technique("parity")) || rule_set_ == UltimateRuleSet::codingame ||
            plies == Question::unlimited || plies <= 1)
            return plies;
        return plies % 2 == (state.mover == question_.attacker ? 1 : 0) ? plies : plies - 1;
    }

    std::optional<Move> finishing_move(const UltimateState& state) const {
        const Player mover = state.mover;
        const unsigned boards = finishing(state, mover) & state.playable_boards();
        if (boards == 0) return std::nullopt;
        const unsigned by_line = boards & completing(state, mover);
        const int board = std::countr_zero(by_line != 0 ? by_line : boards);
        const SmallBoards::Facts& facts = small_[state.boards[board]];
        return ultimate_move(board, std::countr_zero((by_line != 0 ? facts.winning : facts.spoiling)[index(mover)]));
    }

    // For a mover that cannot finish.
    std::optional<Move> trapping_move(const UltimateState& state) const {
        return is_in_time_to_trap(state) ? find_trap(state, deadly_to_mover(state)) : std::nullopt;
    }

    [[gnu::always_inline]] Verdict answer(const UltimateState& state) const {
        if (question_.uses(ultimate_technique("live-lines")) && !may_still_win(state)) return Verdict::no;
        if (question_.uses(ultimate_technique("tempo")) && is_too_slow(state)) return Verdict::no;
        const bool attacking = state.mover == question_.attacker;
        // All the rest need a mover that cannot finish.
        if ((finishing(state, state.mover) & state.playable_boards()) != 0)
            return question_.uses(ultimate_technique("threats")) ? verdict_of(attacking) : Verdict::open;
        const Nine deadly = deadly_to_mover(state);
        if (deadly != 0 && !has_safe_move(state, state.playable_boards(), deadly)) return verdict_of(!attacking);
        if (question_.uses(ultimate_technique("traps")) && is_in_time_to_trap(state) && find_trap(state, deadly))
            return verdict_of(attacking);
        if (question_.uses(ultimate_technique("forced-traps")) && (attacking || question_.plies >= 4) &&
            walks_into_traps(state, deadly))
            return verdict_of(!attacking);
        return Verdict::open;
    }

    void generate(const UltimateState& state, std::vector<Candidate>& candidates) const {
        if (const std::optional<Move> move =
                question_.uses(ultimate_technique("safe-moves")) ? finishing_move(state) : std::nullopt)
            return candidates.push_back({*move, verdict_of(state.mover == question_.attacker)});
        const Nine deadly = deadly_to_mover(state);
        for (unsigned boards = state.playable_boards(); boards != 0; boards &= boards - 1) {
            const int board = std::countr_zero(boards);
            unsigned cells = safe_cells(state, board, deadly);
            if (question_.uses(ultimate_technique("dominance"))) cells &= ~dominated_cells(state, board);
            for (; cells != 0; cells &= cells - 1) {
                candidates.push_back({ultimate_move(board, std::countr_zero(cells))});
                __builtin_prefetch(&small_[small_.after(state.boards[board], std::countr_zero(cells), state.mover)]);
            }
        }
    }

private:
    // The most boards that the attacker can be ahead at the end, where they are counted.
    int best_lead(const UltimateState& state) const {
        if (rule_set_ != UltimateRuleSet::codingame) return 0;
        return std::popcount(state.winnable(question_.attacker)) -
               std::popcount(state.won(opponent(question_.attacker)));
    }

    static Nine completing(const UltimateState& state, Player player) {
        return completions[state.won(player)] & state.that_are(Status::threatened, player);
    }

    [[gnu::always_inline]] Nine finishing(const UltimateState& state, Player player) const {
        const Nine boards = completing(state, player);
        if (player == question_.attacker || !question_.uses(ultimate_technique("last-line")) || best_lead(state) > 1)
            return boards;
        return boards | (in_every_line[state.winnable(question_.attacker)] & state.that_are(Status::spoilable, player));
    }

    // The boards that the mover must not let the opponent into. On the last ply the attacker would come too late.
    [[gnu::always_inline]] Nine deadly_to_mover(const UltimateState& state) const {
        const bool is_too_late = state.mover != question_.attacker && question_.plies < 2;
        return question_.uses(ultimate_technique("safe-moves")) && !is_too_late
                   ? finishing(state, opponent(state.mover))
                   : 0;
    }

    // Every cell of `board` after which the opponent may be unable to finish, if the mover cannot. A move that points
    // to a deadly board, or to a closed one, is lost unless it is itself played in a deadly board and may disarm it.
    // That helps only if it points back to that board, or if there is no other.
    [[gnu::always_inline]] unsigned safe_cells(const UltimateState& state, int board, Nine deadly) const {
        const SmallBoards::Facts& facts = small_[state.boards[board]];
        if (deadly == 0) return facts.playable;
        const unsigned elsewhere = facts.playable & state.open() & ~deadly;
        if (!contains(deadly, board)) return elsewhere;
        const unsigned disarming = facts.winning[0] | facts.winning[1] | facts.spoiling[index(opponent(state.mover))];
        return elsewhere | (deadly == only(board) ? disarming : disarming & only(board));
    }

    [[gnu::always_inline]] bool has_safe_move(const UltimateState& state, unsigned boards, Nine deadly) const {
        for (; boards != 0; boards &= boards - 1) {
            if (safe_cells(state, std::countr_zero(boards), deadly) != 0) return true;
        }
        return false;
    }

    bool is_in_time_to_trap(const UltimateState& state) const {
        return state.mover != question_.attacker || question_.plies >= 3;
    }

    // A move that sends the opponent to a board where it can neither finish nor play safely.
    [[gnu::always_inline]] std::optional<Move> find_trap(const UltimateState& state, Nine deadly) const {
        for (unsigned boards = state.playable_boards(); boards != 0; boards &= boards - 1) {
            const int board = std::countr_zero(boards);
            const unsigned feared = may_become_finishing(state, board);
            if (feared == 0) continue;
            const unsigned havens = state.open() & ~(feared | only(board));
            for (unsigned cells = safe_cells(state, board, deadly) & state.open(); cells != 0; cells &= cells - 1) {
                const int cell = std::countr_zero(cells);
                if ((small_[state.boards[cell]].playable & havens) == 0 && is_trap(state, board, cell))
                    return ultimate_move(board, cell);
            }
        }
        return std::nullopt;
    }

    // At least the boards in which the mover could finish, after any one move in `board`.
    [[gnu::always_inline]] unsigned may_become_finishing(const UltimateState& state, int board) const {
        const Player mover = state.mover;
        const unsigned here = only(board);
        const unsigned threatened = state.that_are(Status::threatened, mover);
        const unsigned by_line = completions[state.won(mover) | (threatened & here)] & (threatened | here);
        if (mover == question_.attacker) return by_line;
        const unsigned spoilable = state.that_are(Status::spoilable, mover);
        return by_line | (in_every_line[state.winnable(question_.attacker) & ~(spoilable & here)] & (spoilable | here));
    }

    bool is_trap(const UltimateState& state, int board, int cell) const {
        const UltimateState next = after(state, board, cell);
        if (!contains(next.open() & ~finishing(next, next.mover), cell)) return false;
        return safe_cells(next, cell, finishing(next, state.mover)) == 0;
    }

    // Whether the mover is sent to a board with at most two safe moves, and the opponent has a trap after each. With
    // more moves it is seldom so, and looking would cost more than it saves.
    [[gnu::always_inline]] bool walks_into_traps(const UltimateState& state, Nine deadly) const {
        if (state.target == UltimateBoard::anywhere) return false;
        unsigned cells = safe_cells(state, state.target, deadly);
        if (std::popcount(cells) > 2) return false;
        while (cells != 0 && is_lost_to_a_trap(state, std::countr_zero(cells))) cells &= cells - 1;
        return cells == 0;
    }

    bool is_lost_to_a_trap(const UltimateState& state, int cell) const {
        const UltimateState next = after(state, state.target, cell);
        return (finishing(next, next.mover) & next.playable_boards()) != 0 ||
               find_trap(next, finishing(next, state.mover));
    }

    // Without the search key.
    [[gnu::always_inline]] UltimateState after(const UltimateState& before, int board, int cell) const {
        const SmallBoard small = small_.after(before.boards[board], cell, before.mover);
        UltimateState state = before;
        state.boards[board] = small;
        state.set_statuses(board, small_[small]);
        state.send_to(cell);
        state.mover = opponent(before.mover);
        return state;
    }

    // All moves that win a board and close it leave the same boards. A free move includes every reply that a forced
    // one allows, and so is never the better one to give.
    unsigned dominated_cells(const UltimateState& state, int board) const {
        if (rule_set_ == UltimateRuleSet::playable) return 0;
        const unsigned winning = small_[state.boards[board]].winning[index(state.mover)];
        const unsigned still_open = state.open() & ~only(board);
        return (winning & still_open) != 0 ? winning & ~still_open : 0;
    }

    const SmallBoards& small_;
    UltimateRuleSet rule_set_;
    Question question_;
};

}  // namespace zermelo::games
