#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "zermelo/detail/game.hpp"
#include "zermelo/error.hpp"

namespace zermelo::detail {

// The longest line of play that a search follows.
inline constexpr int max_plies = 1000;

// The moves that led a recursion to where it is, as a list on the stack. They are there to show a game's cycle.
class SearchPath {
public:
    // `game` and `start` must outlive it. `hash` is that of the position's key, where a search has one.
    SearchPath(const Game& game, const Position& start, std::uint64_t hash = 0)
        : game_(&game), start_(&start), hash_(hash) {}

    // One move further; it must not outlive this one. Throws Error past max_plies.
    SearchPath then(Move move, std::uint64_t hash = 0) const {
        const SearchPath next(*this, move, hash);
        if (next.depth_ > max_plies) next.refuse_length();
        return next;
    }

    std::size_t depth() const { return depth_; }
    std::vector<Move> moves() const { return moves_since(0); }

    // The moves since the latest earlier position with the same hash: none if there is no such position.
    std::vector<Move> loop() const {
        const SearchPath* earlier = parent_;
        while (earlier != nullptr && earlier->hash_ != hash_) earlier = earlier->parent_;
        return earlier == nullptr ? std::vector<Move>() : moves_since(earlier->depth_);
    }

private:
    SearchPath(const SearchPath& parent, Move move, std::uint64_t hash)
        : game_(parent.game_),
          start_(parent.start_),
          parent_(&parent),
          hash_(hash),
          depth_(parent.depth_ + 1),
          move_(move) {}

    std::vector<Move> moves_since(std::size_t depth) const;
    [[noreturn]] void refuse_length() const;

    const Game* game_;
    const Position* start_;
    const SearchPath* parent_ = nullptr;
    std::uint64_t hash_;
    std::uint32_t depth_ = 0;
    Move move_ = 0;
};

// Play is longer than max_plies.
class EndlessPlay : public Error {
public:
    using Error::Error;
};

// It has come back to a position, which only retrograde analysis can handle.
class Cycle : public EndlessPlay {
public:
    explicit Cycle(const std::string& found)
        : EndlessPlay(found + " Only --solver retrograde can handle that."), finding(found) {}

    std::string finding;
};

// Plays `moves` for as long as they are legal. If a position comes back, throws a Cycle that shows it.
void refuse_cycle(const Game& game, Position position, std::span<const Move> moves);

// Throws the Cycle for a position whose search key has come back after some moves.
[[noreturn]] void refuse_looping_key(const Game& game, const Position& position);

// Throws EndlessPlay, or a Cycle if the moves have one.
[[noreturn]] void refuse_endless_play(const Game& game, const Position& start, std::span<const Move> moves);

}  // namespace zermelo::detail
