#pragma once

#include <span>
#include <vector>

#include "graph/big_count.hpp"
#include "graph/key_map.hpp"
#include "graph/policy.hpp"
#include "graph/stabilisers.hpp"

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
    // The end of a line of play.
    struct Tip {
        Position position;
        Stabilisers::Id stabiliser = Stabilisers::trivial;
    };

    // A position on the way to the game that was listed last.
    struct Branch {
        Tip tip;
        std::vector<Move> moves;
        std::size_t taken = 0;
    };

    Tip start();
    Tip after(const Tip& tip, Move move);
    AnyKey key_of(const Tip& tip) const;
    std::vector<Move> allowed(const Tip& tip, std::size_t depth);
    BigCount count_from(const Tip& tip, const SearchPath& path);
    BigCount count_before(const Tip& tip, const SearchPath& path, std::span<const Move> moves);
    bool skip(const Tip& tip, std::vector<Move>& played, BigCount& games);
    void store(const AnyKey& key, const BigCount& games);

    Traversal* traversal_;
    Referee referee_;
    const detail::Symmetry* symmetry_;        // null if every game counts
    std::optional<Stabilisers> stabilisers_;  // where the symmetry needs them
    KeyMap<BigCount> counts_;
    std::vector<Branch> branches_;
    std::vector<Move> played_;
    bool has_begun_ = false;
};

}  // namespace zermelo::solvers
