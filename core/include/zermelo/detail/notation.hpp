#pragma once

#include "zermelo/detail/game.hpp"

namespace zermelo {

// The ways in which people write a game's moves and positions, beside the one that Game writes. Only the code that
// reads a user's input or words a report uses it. No member is required, and the readers throw Error.
class Notation {
public:
    // Returns only legal moves. By default a move is read only as Game::write_move writes it.
    virtual Move read_move(const Position& position, std::string_view text) const;
    // For a game whose board does not show where the last move has sent the mover. By default it is refused.
    virtual Position read_position_after(std::string_view text, std::optional<Player> to_move,
                                         std::string_view last_move) const;
    // A list of moves from `position`, turned from a foreign notation into the game's own. By default it is refused.
    virtual std::string respell(const Position& position, std::string_view moves, std::string_view notation) const;
    // Whether a run of digits is a list of moves, one for each digit.
    virtual bool moves_run_together() const { return false; }
    // A move as the picture labels it. It is one word, which `read_move` reads.
    virtual std::string name_move(Move move) const { return game_.write_move(move); }
    // The same within a sentence, where it may take several words.
    virtual std::string describe_move(Move move) const { return name_move(move); }

protected:
    explicit Notation(const Game& game) : game_(game) {}
    ~Notation() = default;

private:
    const Game& game_;
};

}  // namespace zermelo
