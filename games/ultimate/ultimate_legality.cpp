#include "ultimate/ultimate_legality.hpp"

#include <fmt/format.h>

#include "marks.hpp"

namespace zermelo::games {
namespace {

// The boards that `player` turns into `small` with a stone on `cell`.
std::vector<SmallBoard> boards_before(const SmallBoards& table, SmallBoard small, int cell, Player player) {
    SmallBoard bare;
    for (int other = 0; other < 9; ++other) {
        const std::optional<Player> stone = small.stone(other);
        if (other != cell && stone) bare = bare.with_stone(other, *stone);
    }
    std::vector<SmallBoard> boards{bare, bare.with_owner(Player::x), bare.with_owner(Player::o)};
    std::erase_if(boards, [&](SmallBoard board) {
        return !contains(table[board].playable, cell) || table.after(board, cell, player).number() != small.number();
    });
    return boards;
}

// Whether the side that is not to move has a stone that can have been the last, under the rules in full.
bool has_last_move(const UltimateRules& rules, const UltimateState& state) {
    const Player last = opponent(state.mover);
    for (Move move = 0; move < 81; ++move) {
        const int board = board_of(move);
        for (const SmallBoard small : boards_before(rules.small_boards(), state.boards[board], cell_of(move), last)) {
            UltimateBoard earlier{state.boards, UltimateBoard::anywhere, last};
            earlier.boards[board] = small;
            const UltimateState before = rules.state_of(earlier);
            if (!has_line(before.won(last)) && rules.play(before, move).target == state.target) return true;
        }
    }
    return false;
}

// A board that is open now always was, so each stone on its cell was answered in it, but for the very last.
void check_replies(const UltimateState& state, int board, Player sender) {
    int sent = 0;
    for (const SmallBoard small : state.boards) sent += small.stone(board) == sender ? 1 : 0;
    const bool may_be_pending = sender != state.mover && (state.target == board || has_line(state.won(sender)));
    const int replies = std::popcount(state.boards[board].stones(opponent(sender)));
    if (sent - (may_be_pending ? 1 : 0) > replies) {
        refuse_position(
            fmt::format("{0} has played cell {1} of {2} board(s), but {3} has replied only {4} time(s) in board {1}",
                        name(sender), letter_of(board), sent, name(opponent(sender)), replies));
    }
}

}  // namespace

void check_small_board(const UltimateRules& rules, int board, SmallBoard small) {
    if (rules.small_boards()[small].is_known()) return;
    const std::optional<Player> owner = small.owner();
    if (owner && !has_line(small.stones(*owner))) {
        refuse_position(
            fmt::format("board {} is marked as won by {}, who has no line in it", letter_of(board), name(*owner)));
    }
    if (!owner) refuse_position(fmt::format("board {} has a line, but is not marked as won", letter_of(board)));
    refuse_position(fmt::format("play went on in board {} after it was won", letter_of(board)));
}

void check_history(const UltimateRules& rules, const UltimateState& state) {
    const Player last = opponent(state.mover);
    if (has_line(state.won(state.mover))) {
        if (has_line(state.won(last))) refuse_position("both X and O have a line of boards");
        refuse_position(fmt::format("{} had already won when {} moved", name(state.mover), name(last)));
    }
    if (rules.key(state) == rules.key(rules.start(state.mover))) return;
    if (!has_last_move(rules, state)) {
        if (rules.outcome(state)) refuse_position(fmt::format("{} had already won before the last move", name(last)));
        if (state.target == UltimateBoard::anywhere) {
            refuse_position(fmt::format(
                "no board is marked @, but no last move by {} can have pointed to a closed board", name(last)));
        }
        refuse_position(fmt::format("no last move by {} can have sent {} to board {}", name(last), name(state.mover),
                                    letter_of(state.target)));
    }
    for (int board = 0; board < 9; ++board) {
        if (!contains(state.open(), board)) continue;
        for (const Player sender : {Player::x, Player::o}) check_replies(state, board, sender);
    }
}

}  // namespace zermelo::games
