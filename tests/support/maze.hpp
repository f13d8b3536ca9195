#pragma once

#include <random>
#include <set>

#include "zermelo/rules.hpp"

namespace zermelo::test {

// A seeded random game with cycles and extra turns. Most moves go a little forward along a row of positions, and a few
// go anywhere that `layer_size` allows: within their layer, or into the next.
class Maze {
public:
    using State = int;

    explicit Maze(unsigned seed, int size = 40, int layer_size = 40) : layer_size_(layer_size), rooms_(size) {
        std::mt19937 random(seed);
        const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
        for (int at = 0; at < size; ++at) {
            Room& room = rooms_[at];
            room.mover = static_cast<Player>(below(2));
            if (at == size - 1 || (at > 13 && below(7) == 0)) room.outcome = static_cast<Outcome>(below(3));
            const int first = at - at % layer_size;
            const int end = std::min(size, first + 2 * layer_size);
            for (int doors = 1 + below(4); doors > 0; --doors)
                room.doors.insert(below(10) == 0 ? first + below(end - first) : std::min(end - 1, at + 1 + below(12)));
        }
    }

    State start() const { return 0; }
    Player to_move(State at) const { return rooms_[at].mover; }
    std::optional<Outcome> outcome(State at) const { return rooms_[at].outcome; }
    void moves(State at, std::vector<Move>& moves) const {
        moves.assign(rooms_[at].doors.begin(), rooms_[at].doors.end());
    }
    State play(State /*at*/, Move door) const { return door; }
    Key<1> key(State at) const { return {static_cast<std::uint64_t>(at)}; }
    std::string write_move(Move door) const { return std::to_string(door); }
    std::string write_position(State at) const { return std::to_string(at); }
    State read_position(std::string_view text, std::optional<Player> /*side*/) const {
        return std::stoi(std::string(text));
    }

    // Its ranks lie far apart, so that a layer has several chunks.
    std::vector<std::uint64_t> layers() const {
        return std::vector<std::uint64_t>(rooms_.size() / layer_size_ + 1, spacing * layer_size_);
    }
    LayeredRank rank(State at) const { return {at / layer_size_, spacing * (at % layer_size_)}; }
    State unrank(LayeredRank rank) const { return rank.layer * layer_size_ + static_cast<int>(rank.rank / spacing); }

private:
    static constexpr std::uint64_t spacing = 100;

    struct Room {
        Player mover = Player::x;
        std::optional<Outcome> outcome;
        std::set<int> doors;
    };

    int layer_size_;
    std::vector<Room> rooms_;
};

}  // namespace zermelo::test
