#pragma once

#include <span>
#include <vector>

#include "graph/big_count.hpp"
#include "graph/key_map.hpp"
#include "graph/policy.hpp"

// Ranks and unranks complete games. With the number of games that follow from each position, the n-th game is found by
// passing over whole subtrees, without listing the games before it.
namespace zermelo::solvers {

// The complete games that a policy allows from a traversal's start, sorted by move number. Only next() goes through
// them; the rest count over the classes of positions. All may throw Stopped.
class Lines {
public:
    // With `up_to_symmetry`, only the first game of each class counts.
    Lines(Traversal& traversal, Referee referee, bool up_to_symmetry, std::size_t memory);

    BigCount count();

    // Counting from 0. Throws Error if there are too few games.
    std::vector<Move> at(BigCount index);

    // `moves` are legal. Throws Error if they are not one of the games.
    BigCount index_of(std::span<const Move> moves);

    // The next game of the list, which lasts until the next call. Null after the last.
    const std::vector<Move>* next();

private:
    // A position on the way to the game that was listed last.
    struct Branch {
        Position position;
        std::vector<Move> moves;
        std::size_t taken = 0;
    };

    std::vector<Move> allowed(const Position& position, std::size_t depth);
    BigCount count_from(const Position& position, const SearchPath& path);
    BigCount count_before(const Position& position, const SearchPath& path, std::span<const Move> moves);
    bool skip(const Position& position, std::vector<Move>& played, BigCount& games);
    void store(const AnyKey& key, const BigCount& games);

    Traversal* traversal_;
    Referee referee_;
    const detail::Symmetry* symmetry_;  // null if every game counts
    KeyMap<BigCount> counts_;
    std::vector<Branch> branches_;
    std::vector<Move> played_;
    bool has_begun_ = false;
};

}  // namespace zermelo::solvers
