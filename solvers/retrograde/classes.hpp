#pragma once

#include "zermelo/detail/knowledge.hpp"

namespace zermelo::solvers {

// The classes of positions that a table has an entry for, and their keys. A key is a rank with its layer, or else the
// least identity key in the class. It serves one thread.
class Classes {
public:
    // It uses the listed symmetries that leave `origin` as it is, and the game's ranks if it may and there are any.
    Classes(const Game& game, const Position& origin, bool may_rank);

    static std::uint64_t key_of(LayeredRank rank) { return rank.layer * detail::most_ranks + rank.rank; }
    static LayeredRank rank_in(std::uint64_t key) {
        return {static_cast<int>(key / detail::most_ranks), key % detail::most_ranks};
    }

    const Game& game() const { return game_; }
    // Null unless the keys are ranks.
    detail::Ranking* ranking() const { return ranking_.get(); }
    // Null if the game knows none.
    const detail::Symmetry* symmetry() const { return symmetry_.get(); }
    std::size_t order() const { return order_; }
    // False if the game has symmetries that it does not list.
    bool has_whole_group() const { return !symmetry_ || symmetry_->order() == std::to_string(order_); }
    std::size_t key_words() const { return ranking_ ? 1 : game_.key_words(); }

    // Empty for a position that the ranks do not cover.
    std::optional<AnyKey> key_of(const Position& position);
    // The member of its class with the least identity key.
    Position least_member(const Position& position);
    // All members of its class, each once, by their identity keys. They last until the next call.
    std::span<const Position> members(const Position& position);
    std::uint32_t count_members(const Position& position);

private:
    const Game& game_;
    std::unique_ptr<detail::Symmetry> symmetry_;
    std::unique_ptr<detail::Ranking> ranking_;
    std::size_t order_ = 1;
    std::vector<Position> images_, members_;
    std::vector<std::pair<AnyKey, const Position*>> keyed_;
};

// A digest of the keys along some random games, which tells whether a table was made with the same ones.
std::string sample_of_keys(Classes& classes, const Position& start);

}  // namespace zermelo::solvers
