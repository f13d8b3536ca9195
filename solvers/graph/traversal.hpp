#pragma once

#include <exception>
#include <memory>
#include <vector>

#include "search/budget.hpp"
#include "zermelo/detail/game.hpp"
#include "zermelo/detail/knowledge.hpp"
#include "zermelo/detail/search_path.hpp"
#include "zermelo/detail/symmetry.hpp"

// Counts and lists of games go over the positions that follow from one start. Positions that a symmetry of the start
// maps to each other form a *class*. They have the same counts, so a class is worked out only once.
namespace zermelo::solvers {

using detail::SearchPath;

// Thrown by a traversal whose budget or memory has run out, since part of a count is worth nothing. The budget has the
// reason.
class Stopped : public std::exception {
public:
    const char* what() const noexcept override { return "stopped before the answer"; }
};

// What all traversals over the positions that follow from one start have in common.
class Traversal {
public:
    Traversal(const Game& game, const Position& start, Budget& budget)
        : game_(&game), start_(start), budget_(&budget), meter_(budget), symmetry_(game.knowledge().symmetry(start)) {}

    const Game& game() const { return *game_; }
    const Position& start() const { return start_; }
    SearchPath path() const { return {*game_, start_}; }
    // With all that the traversal has not spent, so that a search on it stops at the same node on every run.
    Budget& settled_budget() {
        meter_.settle();
        return *budget_;
    }
    // Null if the game knows none.
    const detail::Symmetry* symmetry() const { return symmetry_.get(); }

    // Equal for positions that are the same up to the start's symmetries. Throws Stopped, since under a vast group
    // the children of one position can take minutes.
    AnyKey class_key(const Position& position) const {
        if (!budget_->poll()) throw Stopped();
        return game_->key(symmetry_ ? symmetry_->representative(position) : position);
    }

    // The legal moves of a position, for the price of one node. Throws Stopped.
    void expand(const Position& position, std::vector<Move>& moves) {
        if (!meter_.spend()) throw Stopped();
        game_->moves(position, moves);
    }

    [[noreturn]] void run_out_of_memory() const {
        budget_->stop(Stop::memory);
        throw Stopped();
    }

private:
    const Game* game_;
    Position start_;
    Budget* budget_;
    Meter meter_;
    std::unique_ptr<detail::Symmetry> symmetry_;
};

}  // namespace zermelo::solvers
