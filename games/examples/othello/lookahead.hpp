// Two small searches of Othello's own. One solves the last few moves, where a transposition table costs more than it
// saves. The other looks a few moves ahead, to guess which move is best.

#pragma once

#include <algorithm>
#include <utility>

#include "othello_board.hpp"

namespace othello {

// No prospect or risk is as far from 0.
inline constexpr int prospect_limit = 2000;

template <int Size>
class Lookahead {
public:
    using Board = OthelloBoard<Size>;

    // The most that the mover can finish ahead by, given the other side's stable discs.
    static int ceiling(Discs discs) { return Board::cells - 2 * std::popcount(Board::stable(discs.swapped())); }

    // Whether the mover can finish `margin` discs ahead or more.
    static bool reaches(Discs discs, int margin) {
        return reaches_by(discs, Board::moves(discs), margin, std::popcount(Board::free(discs)));
    }

    // How bad a move looks. One that leaves many replies is also slow to prove.
    static int risk(Discs discs, int cell, int depth) {
        const Discs next = Board::after(discs, cell);
        return prospect(next, depth) + 10 * std::popcount(Board::moves(next));
    }

    // How good the position looks for the mover after `depth` more moves, if that is between `alpha` and `beta`.
    static int prospect(Discs discs, int depth, int alpha = -prospect_limit, int beta = prospect_limit) {
        const Cells moves = Board::moves(discs);
        if (depth <= 0) return standing(discs, moves) - standing(discs.swapped(), Board::moves(discs.swapped()));
        if (moves == 0 && Board::moves(discs.swapped()) != 0) return -prospect(discs.swapped(), depth, -beta, -alpha);
        if (moves == 0) return 1000 * std::clamp(discs.lead(), -1, 1) + discs.lead();
        for (Children children(discs, moves); alpha < beta && !children.is_empty();)
            alpha = std::max(alpha, -prospect(children.take_best().discs, depth - 1, -beta, -alpha));
        return alpha;
    }

private:
    struct Child {
        Discs discs;
        Cells replies;
        int cost;
    };

    // Fastest first: the move that leaves the fewest replies, and the fewest corners among them.
    class Children {
    public:
        Children(Discs discs, Cells moves) {
            for (; moves != 0; moves &= moves - 1) {
                const Discs next = Board::after(discs, std::countr_zero(moves));
                const Cells replies = Board::moves(next);
                const int cost = 4 * std::popcount(replies) + 4 * std::popcount(replies & Board::corners) +
                                 std::popcount(Board::around(next.other) & Board::free(next)) -
                                 ((moves & -moves & Board::corners) != 0 ? 4 : 0);
                children_[count_++] = {next, replies, cost};
            }
        }

        bool is_empty() const { return count_ == 0; }

        Child take_best() {
            Child& best = *std::ranges::min_element(children_.begin(), children_.begin() + count_, {}, &Child::cost);
            return std::exchange(best, children_[--count_]);
        }

    private:
        std::array<Child, Board::cells> children_;
        int count_ = 0;
    };

    static bool reaches_by(Discs discs, Cells moves, int margin, int empties) {
        if (Board::cells - 2 * std::popcount(discs.other) < margin && ceiling(discs) < margin) return false;
        if (empties <= 4) return reaches_at_end(discs, margin, Board::free(discs));
        if (moves == 0) {
            const Cells replies = Board::moves(discs.swapped());
            return replies == 0 ? discs.lead() >= margin : !reaches_by(discs.swapped(), replies, 1 - margin, empties);
        }
        for (Children children(discs, moves); !children.is_empty();) {
            const Child child = children.take_best();
            if (!reaches_by(child.discs, child.replies, 1 - margin, empties - 1)) return true;
        }
        return false;
    }

    // With so few cells, it is quicker to try each than to list the moves.
    static bool reaches_at_end(Discs discs, int margin, Cells free, bool has_passed = false) {
        bool can_move = false;
        for (Cells rest = free; rest != 0; rest &= rest - 1) {
            const int cell = std::countr_zero(rest);
            const Cells turned = Board::flips(discs, cell);
            if (turned == 0) continue;
            can_move = true;
            const Discs next = Board::after(discs, cell, turned);
            const Cells left = free ^ (rest & -rest);
            if (left == 0 ? -next.lead() >= margin : !reaches_at_end(next, 1 - margin, left)) return true;
        }
        if (can_move) return false;
        return has_passed ? discs.lead() >= margin : !reaches_at_end(discs.swapped(), 1 - margin, free, true);
    }

    // Moves now and later, corners and edges are good. A disc beside a free corner is bad.
    static int standing(Discs discs, Cells moves) {
        const Cells open = Board::free(discs);
        const Cells exposing = Board::around(open & Board::corners) & discs.own;
        return 8 * std::popcount(moves) + 3 * std::popcount(Board::around(discs.other) & open) +
               30 * std::popcount(discs.own & Board::corners) + 10 * std::popcount(moves & Board::corners) -
               14 * std::popcount(exposing & ~(Board::sides | Board::ends)) - 4 * std::popcount(exposing) +
               2 * std::popcount(discs.own & (Board::sides | Board::ends));
    }
};

}  // namespace othello
