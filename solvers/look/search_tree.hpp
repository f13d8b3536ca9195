#pragma once

#include <vector>

#include "search/solve.hpp"

// Records the top of a real search, so that `tree` can draw it: which moves were searched, which were cut off, and
// which were answered by a technique or by the table.
namespace zermelo::solvers {

// A position that a search came to, by one path. Both of its questions add to the same tree.
struct TreeNode {
    // How the search came by what it knows.
    enum class Source {
        unvisited,  // it only estimated the effort
        end,        // the game is over
        technique,  // a hook settled it at sight
        table,      // it was searched by another path
        search,
    };

    Position position{};
    Move move = 0;  // that led here
    Source source = Source::unvisited;
    Proved proved = {};
    std::optional<ProofNumbers> numbers = std::nullopt;  // of a proof-number search's last question
    bool is_on_path = false;                             // from the root to the most-proving leaf
    std::uint64_t last_visit = 0;
    std::vector<TreeNode> children = {};
    std::vector<Move> cut = {};      // never searched, as a brother had settled the question
    std::vector<Move> skipped = {};  // left out by a technique, such as symmetry
    bool has_more = false;           // children that are not shown
};

struct SearchTree {
    TreeNode root;
    Result result;
    Player last_attacker = Player::x;
    std::size_t nodes = 1;  // that are shown
};

struct TreeSize {
    int depth;
    std::size_t nodes;
};

// Runs the solver on one thread, for a `goal` of win or value, and keeps the top of its search. As a lesson, minimax
// here backs up every move, where in `solve` it stops at the first that works.
SearchTree trace_search(const Game& game, const Position& position, SearchOptions options, Goal goal, TreeSize size,
                        Budget& budget);

}  // namespace zermelo::solvers
