#pragma once

#include "zermelo/detail/game.hpp"

namespace zermelo::solvers {

// A game with a score, in which X wins if the final score is `least` or more, and O wins otherwise. Only endless play
// is drawn. Of the game's knowledge, only the symmetries and the cycles hold for it.
class ThresholdGame final : public Game {
public:
    // `game` must outlive it.
    ThresholdGame(const Game& game, int least) : game_(game), question_(detail::score_question(least)) {}

    std::optional<Outcome> outcome(const Position& position) const override {
        const std::optional<Outcome> end = game_.outcome(position);
        if (!end) return end;
        return game_.verdict_at_end(position, *end, question_) == Verdict::yes ? Outcome::x_wins : Outcome::o_wins;
    }

    int score(const Position& position) const override { return detail::sign_of(outcome(position).value()); }
    const Declarations& declarations() const override { return declared_; }

    const std::string& spec() const override { return game_.spec(); }
    Position start(std::optional<Player> first) const override { return game_.start(first); }
    Player to_move(const Position& position) const override { return game_.to_move(position); }
    void moves(const Position& position, std::vector<Move>& moves) const override { game_.moves(position, moves); }
    Position play(const Position& position, Move move) const override { return game_.play(position, move); }
    AnyKey key(const Position& position) const override { return game_.key(position); }
    std::size_t key_words() const override { return game_.key_words(); }
    std::size_t state_bytes() const override { return game_.state_bytes(); }
    Position read_position(std::string_view text, std::optional<Player> to_move) const override {
        return game_.read_position(text, to_move);
    }
    std::string write_position(const Position& position) const override { return game_.write_position(position); }
    std::string write_move(Move move) const override { return game_.write_move(move); }
    const Notation& notation() const override { return game_.notation(); }
    const Drawing& drawing() const override { return game_.drawing(); }
    const Knowledge& knowledge() const override { return game_.knowledge(); }
    const Guidance& guidance() const override { return game_.guidance(); }

private:
    const Game& game_;
    Question question_;
    Declarations declared_;
};

}  // namespace zermelo::solvers
