#include "look/lookahead.hpp"

#include <xxhash.h>

#include <algorithm>
#include <deque>

#include "graph/traversal.hpp"

namespace zermelo::solvers {
namespace {

class Lookahead {
public:
    Lookahead(const Game& game, Evaluator& evaluator, Budget& budget)
        : game_(game), evaluator_(evaluator), meter_(budget) {}

    Outlook run(const Position& root, std::vector<Move> moves, int most_depth) {
        Outlook outlook{moves.front()};
        const Player mover = game_.to_move(root);
        try {
            for (int depth = 1; depth <= most_depth && !outlook.outcome; ++depth) {
                has_guessed_ = false;
                int best = -won;
                for (auto move = moves.begin(); move != moves.end(); ++move) {
                    const int score =
                        try_move(game_.play(root, *move), mover, depth, 0, best, won, move == moves.begin());
                    if (score <= best) continue;
                    // The last search's choice goes first, so a move that beats it is better even if time runs out.
                    best = score;
                    outlook.move = *move;
                    std::rotate(moves.begin(), move, move + 1);
                }
                outlook.depth = depth;
                outlook.score = best;
                if (!has_guessed_) outlook.outcome = Outcome::draw;
                if (std::abs(best) > Evaluation::largest) outlook.outcome = win_for(best > 0 ? mover : opponent(mover));
            }
        } catch (const Stopped&) {
        }
        return outlook;
    }

private:
    // Less the plies to it, so that the winner hurries.
    static constexpr int won = Evaluation::largest + 2 * detail::max_plies;
    static constexpr std::size_t slots = std::size_t{1} << 16;

    struct Successor {
        Position next;
        Move move;
        int priority;
    };

    // The score for `player`: exact between alpha and beta, and otherwise a bound. Turns need not alternate.
    int score_for(Player player, const Position& position, int depth, int ply, int alpha, int beta) {
        if (const std::optional<Outcome> outcome = game_.outcome(position)) {
            return outcome == Outcome::draw ? 0 : (winner(*outcome) == player ? won - ply : ply - won);
        }
        if (game_.to_move(position) == player) return search(position, depth, ply, alpha, beta);
        return -search(position, depth, ply, -beta, -alpha);
    }

    // All but the first move are only tested against the best so far (Pearl 1980).
    int try_move(const Position& next, Player mover, int depth, int ply, int alpha, int beta, bool is_first) {
        if (!is_first && depth > 1 && beta > alpha + 1) {
            const int bound = score_for(mover, next, depth - 1, ply + 1, alpha, alpha + 1);
            if (bound <= alpha || bound >= beta) return bound;
        }
        return score_for(mover, next, depth - 1, ply + 1, alpha, beta);
    }

    int search(const Position& position, int depth, int ply, int alpha, int beta) {
        if (!meter_.spend()) throw Stopped();
        if (depth == 0) {
            has_guessed_ = true;
            return estimate(position);
        }
        const Player mover = game_.to_move(position);
        Move& hint = hints_[slot_of(position)];
        int best = -won;
        for (const Successor& successor : ordered(position, hint, depth, ply)) {
            const int score = try_move(successor.next, mover, depth, ply, std::max(alpha, best), beta, best == -won);
            best = std::max(best, score);
            if (score == best && score > alpha) hint = successor.move;
            if (score < beta) continue;
            int& history = history_of(mover, successor.move);
            history = std::min(history + depth * depth, Evaluation::largest);
            break;
        }
        return best;
    }

    // First the move that was best here before. Then by the evaluation, or near the leaves by earlier cut-offs.
    const std::vector<Successor>& ordered(const Position& position, Move hint, int depth, int ply) {
        if (ply >= std::ssize(frames_)) frames_.resize(ply + 1);
        std::vector<Successor>& successors = frames_[ply];
        successors.clear();
        const Player mover = game_.to_move(position);
        game_.moves(position, moves_);
        for (const Move move : moves_) {
            const Position next = game_.play(position, move);
            int priority = history_of(mover, move);
            if (depth > 2) {
                const bool had_guessed = has_guessed_;
                priority = score_for(mover, next, 0, ply + 1, -won, won);
                has_guessed_ = had_guessed;
            }
            successors.push_back({next, move, move == hint ? won : priority});
        }
        std::ranges::sort(successors, std::greater(),
                          [](const Successor& successor) { return std::pair(successor.priority, successor.move); });
        return successors;
    }

    int estimate(const Position& position) {
        return std::clamp(evaluator_(position).value_or(Evaluation()).for_mover, -Evaluation::largest,
                          Evaluation::largest);
    }

    // Positions may share a slot: it only orders moves. But another hash would change the games of a node limit.
    std::size_t slot_of(const Position& position) const {
        const AnyKey key = game_.key(position);
        return XXH3_64bits(key.data(), game_.key_words() * sizeof key[0]) % slots;
    }

    int& history_of(Player mover, Move move) {
        return history_[(2 * static_cast<std::size_t>(move) + index(mover)) % slots];
    }

    const Game& game_;
    Evaluator& evaluator_;
    Meter meter_;
    bool has_guessed_ = false;
    std::vector<Move> hints_ = std::vector<Move>(slots, -1);
    std::vector<int> history_ = std::vector<int>(slots);
    std::vector<Move> moves_;
    std::deque<std::vector<Successor>> frames_;
};

}  // namespace

Outlook look_ahead(const Game& game, const Position& position, Evaluator& evaluator, int most_depth, Budget& budget,
                   std::mt19937_64& random) {
    std::vector<Move> moves;
    game.moves(position, moves);
    std::rotate(moves.begin(), moves.begin() + random() % moves.size(), moves.end());
    return Lookahead(game, evaluator, budget).run(position, std::move(moves), most_depth);
}

}  // namespace zermelo::solvers
