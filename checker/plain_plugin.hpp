#pragma once

#include <algorithm>

#include "plain_rules.hpp"
#include "zermelo/detail/game.hpp"

namespace zermelo::checker {

struct PluginPosition {
    Position position;
    Player mover;
};

// A plugin's basic rules, which are trusted, and none of its hooks. Its keys have at most `Words`.
template <std::size_t Words>
class PlainPlugin : public PlainDefaults<PluginPosition> {
public:
    explicit PlainPlugin(const Game& game) : game_(game) {}

    State read(std::string_view text, Player mover) const { return state_of(game_.read_position(text, mover)); }

    Key<Words> key(const State& state) const {
        Key<Words> words;
        std::copy_n(game_.key(state.position).begin(), Words, words.begin());
        return words;
    }

    std::optional<Outcome> outcome(const State& state) const { return game_.outcome(state.position); }

    Codes moves(const State& state) const {
        game_.moves(state.position, moves_);
        return {moves_.begin(), moves_.end()};
    }

    bool is_legal(const State& state, Code move) const { return std::ranges::count(moves(state), move) != 0; }
    State play(const State& state, Code move) const {
        return state_of(game_.play(state.position, static_cast<Move>(move)));
    }

    State state_of(const Position& position) const { return {position, game_.to_move(position)}; }

private:
    const Game& game_;
    mutable std::vector<Move> moves_;
};

}  // namespace zermelo::checker
