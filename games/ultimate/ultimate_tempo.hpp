#pragma once

#include <algorithm>
#include <bit>

#include "ultimate/ultimate_state.hpp"
#include "zermelo/question.hpp"

namespace zermelo::games {

// The technique `tempo`: under a limit on the plies, the attacker may have too few moves for any line of boards.
//
// A line *needs* the stones that its three boards lack, and its *slack* is the attacker's moves less that. A move is
// *wasted* for a line if it is played outside the line, or in a board that the attacker has won. So a line is lost once
// more moves than its slack have been wasted for it, and the defender's stones can only raise a need.
//
// The defender chooses where the attacker plays. Number the rounds from 0, each a move of the defender's and one of the
// attacker's. A *haven* of round r is a board that takes more than r stones to close, and in which a move is wasted for
// every line with a slack of r or more. A defender who names a haven in each round, up to the greatest slack, outlasts
// every line. If it never names the board that it plays in, no board gets two stones in a round, so each haven is
// still open in its round. Likewise, any board has lost at most r cells by round r. One that the defender cannot play
// in now has lost at most r - 1 besides the cell that names itself, since in the round before the defender came there,
// the attacker has taken none that names another open board.
class UltimateTempo {
public:
    UltimateTempo(const SmallBoards& small, UltimateRuleSet rule_set, const UltimateState& state, Question question)
        : small_(small),
          rule_set_(rule_set),
          state_(state),
          question_(question),
          moves_((std::min(question.plies, 81) + (is_attacking() ? 1 : 0)) / 2) {
        for (int board = 0; board < 9; ++board)
            needs_ += facts(board).needs[index(question.attacker)] * lines_through[board];
        if (is_attacking() && state.target != UltimateBoard::anywhere)
            needs_ += contains(state.won(question.attacker), state.target) ? ones : ones - lines_through[state.target];
    }

    // Those with at least this slack, as in `lines_within`.
    unsigned lines_with_slack(int slack) const {
        if (slack > moves_) return 0;
        const std::uint64_t fits = ((0x80 + moves_ - slack) * ones - needs_) >> 7 & ones;
        return static_cast<unsigned>(fits * 0x0102'0408'1020'4080 >> 56);
    }

    // The boards in which a move is not wasted for all of these lines.
    unsigned useful_to(unsigned lines) const { return boards_of_lines[lines] & ~state_.won(question_.attacker); }

    // True only if the attacker cannot win within the limit.
    bool is_too_slow() const {
        return (is_attacking() ? lines_with_slack(0) == 0 : has_havens()) && !may_count_boards();
    }

private:
    // Sums over lines have a byte for each.
    static constexpr std::uint64_t ones = 0x0101'0101'0101'0101;

    static constexpr auto lines_through = [] {
        std::array<std::uint64_t, 9> lines{};
        for (int board = 0; board < 9; ++board) {
            for (int line = 0; line < 8; ++line)
                lines[board] |= std::uint64_t{contains(lines_of_nine[line], board) ? 1U : 0U} << 8 * line;
        }
        return lines;
    }();

    static constexpr auto boards_of_lines = [] {
        std::array<Nine, 256> boards{};
        for (unsigned lines = 1; lines < boards.size(); ++lines)
            boards[lines] = boards[lines & (lines - 1)] | lines_of_nine[std::countr_zero(lines)];
        return boards;
    }();

    bool is_attacking() const { return state_.mover == question_.attacker; }
    const SmallBoards::Facts& facts(int board) const { return small_[state_.boards[board]]; }

    // The fewest that could do it.
    int stones_to_close(int board) const {
        const SmallBoards::Facts& small = facts(board);
        const int free = std::popcount(small.playable);
        return rule_set_ == UltimateRuleSet::playable ? free : std::min<int>({free, small.needs[0], small.needs[1]});
    }

    bool has_havens() const {
        for (int round = 0; lines_with_slack(round) != 0; ++round) {
            unsigned havens = state_.open() & ~useful_to(lines_with_slack(round));
            for (unsigned rest = havens; rest != 0; rest &= rest - 1) {
                if (stones_to_close(std::countr_zero(rest)) <= round) havens &= ~only(std::countr_zero(rest));
            }
            for (unsigned boards = round == 0 ? state_.playable_boards() : state_.open(); boards != 0;
                 boards &= boards - 1) {
                const int board = std::countr_zero(boards);
                const int lost = contains(state_.playable_boards(), board) ? round : round - 1;
                if (std::popcount(facts(board).playable & havens & ~only(board)) <= lost) return false;
            }
        }
        return true;
    }

    // Whether every board could close in time, under the rules that then count them.
    bool may_count_boards() const {
        if (rule_set_ != UltimateRuleSet::codingame) return false;
        int stones = 0;
        for (int board = 0; board < 9; ++board) stones += stones_to_close(board);
        return stones <= question_.plies;
    }

    const SmallBoards& small_;
    UltimateRuleSet rule_set_;
    const UltimateState& state_;
    Question question_;
    int moves_;                // the attacker's
    std::uint64_t needs_ = 0;  // with a move that the attacker must waste now
};

}  // namespace zermelo::games
