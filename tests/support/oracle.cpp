#include "support/oracle.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

namespace zermelo::test {
namespace {

// Higher is better for `player`: a fast win, a slow win, a draw, a slow loss, a fast loss.
int merit(Value value, Player player) {
    if (value.outcome == Outcome::draw) return 0;
    return value.outcome == win_for(player) ? 10000 - value.plies : value.plies - 10000;
}

std::vector<Move> moves_of(const Game& game, const Position& position) {
    std::vector<Move> moves;
    game.moves(position, moves);
    return moves;
}

// False as soon as there are more than `most`.
bool collect(const Game& game, const Position& position, std::set<AnyKey>& seen, std::size_t most) {
    if (!seen.insert(game.key(position)).second) return true;
    return seen.size() <= most && std::ranges::all_of(moves_of(game, position), [&](Move move) {
               return collect(game, game.play(position, move), seen, most);
           });
}

}  // namespace

Value Oracle::value(const Position& position) {
    if (const auto outcome = game_->outcome(position)) return {*outcome, 0};
    const AnyKey key = game_->key(position);
    if (const auto known = values_.find(key); known != values_.end()) return known->second;

    const Player mover = game_->to_move(position);
    std::optional<Value> best;
    for (const Move move : moves_of(*game_, position)) {
        const Value next = value(game_->play(position, move));
        if (!best || merit(next, mover) > merit(*best, mover)) best = next;
    }
    if (best->outcome != Outcome::draw) ++best->plies;
    return values_[key] = *best;
}

void Oracle::expect_true(const Position& position, solvers::Goal goal, const solvers::Result& result) {
    const Value truth = value(position);
    const solvers::Proved& proved = result.proved;
    ASSERT_EQ(std::ranges::count(proved.possible, truth.outcome), 1);
    if (truth.outcome != Outcome::draw) {
        EXPECT_GT(truth.plies, proved.more_than);
        EXPECT_LE(truth.plies, proved.within);
    }
    expect_line_keeps(position, result);
    if (result.stopped != solvers::Stop::none) return;

    const Outcome movers_win = win_for(game_->to_move(position));
    if (goal != solvers::Goal::win || truth.outcome == movers_win) {
        EXPECT_EQ(proved.outcome(), truth.outcome);
        EXPECT_EQ(result.line.empty(), game_->outcome(position).has_value());
    } else {
        EXPECT_EQ(std::ranges::count(proved.possible, movers_win), 0);
    }
    if (goal == solvers::Goal::distance) {
        EXPECT_EQ(proved.plies(), truth.outcome == Outcome::draw ? std::nullopt : std::optional(truth.plies));
    }
}

void Oracle::expect_line_keeps(Position position, const solvers::Result& result) {
    std::optional<int> plies = result.proved.plies();
    for (const Move move : result.line) {
        ASSERT_EQ(std::ranges::count(moves_of(*game_, position), move), 1);
        position = game_->play(position, move);
        ASSERT_EQ(value(position).outcome, result.proved.outcome());
        if (plies) {
            ASSERT_EQ(value(position).plies, --*plies);
        }
    }
}

std::vector<Position> random_game(const Game& game, std::mt19937& random) {
    std::vector<Position> positions{game.start(std::nullopt)};
    while (!game.outcome(positions.back())) {
        const std::vector<Move> moves = moves_of(game, positions.back());
        // Not a distribution of the standard library, whose results differ between versions.
        positions.push_back(game.play(positions.back(), moves[random() % moves.size()]));
    }
    return positions;
}

std::vector<Position> all_positions(const Game& game) {
    std::vector<Position> positions{game.start(std::nullopt)};
    std::set<AnyKey> seen;
    std::vector<Move> moves;
    for (std::size_t i = 0; i < positions.size(); ++i) {
        game.moves(positions[i], moves);
        for (const Move move : moves) {
            const Position next = game.play(positions[i], move);
            if (seen.insert(game.key(next)).second) positions.push_back(next);
        }
    }
    return positions;
}

Position random_endgame(const Game& game, std::mt19937& random, std::size_t size) {
    std::vector<Position> positions = random_game(game, random);
    std::set<AnyKey> seen;
    while (positions.size() > 1 && collect(game, positions[positions.size() - 2], seen, size)) positions.pop_back();
    return positions.back();
}

}  // namespace zermelo::test
