#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "zermelo/detail/ends.hpp"

namespace zermelo {

class Drawing;
class Guidance;
class Knowledge;
class Notation;

// Any game: the Rules concept with its types erased. GameOf makes one from Rules, and PluginGame from a plugin's table.
class Game {
public:
    Game() = default;
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    virtual ~Game() = default;

    // The full spec.
    virtual const std::string& spec() const = 0;

    // The opening position. Throws Error if the game does not let `first` start.
    virtual Position start(std::optional<Player> first) const = 0;
    virtual Player to_move(const Position& position) const = 0;
    virtual std::optional<Outcome> outcome(const Position& position) const = 0;
    // X's, in a finished position. Without a declared score it is 1, 0 or -1.
    virtual int score(const Position& position) const = 0;
    // Replaces `moves` by the legal moves in ascending order: none once the game is over.
    virtual void moves(const Position& position, std::vector<Move>& moves) const = 0;
    virtual Position play(const Position& position, Move move) const = 0;
    // The identity key, of which the first key_words() are used.
    virtual AnyKey key(const Position& position) const = 0;
    virtual std::size_t key_words() const = 0;
    // How much of a Position it uses.
    virtual std::size_t state_bytes() const = 0;

    // Throws Error.
    virtual Position read_position(std::string_view text, std::optional<Player> to_move) const = 0;
    virtual std::string write_position(const Position& position) const = 0;
    virtual std::string write_move(Move move) const = 0;

    virtual const Declarations& declarations() const = 0;
    bool allows_draws() const { return declarations().has_draws; }

    // What a finished position answers. Throws Error if it contradicts the declarations.
    Verdict verdict_at_end(const Position& position, Outcome end, Question question) const {
        const int points = question.is_scored ? score(position) : detail::sign_of(end);
        return detail::verdict_at_end(declarations(), end, points, question, [&] { return write_position(position); });
    }

    // All that is not a rule. Each part has a header of its name, and lives as long as the game.
    virtual const Notation& notation() const = 0;
    virtual const Drawing& drawing() const = 0;
    virtual const Knowledge& knowledge() const = 0;
    virtual const Guidance& guidance() const = 0;
};

}  // namespace zermelo
