#pragma once

#include <memory>
#include <optional>

#include "guidance/network.hpp"
#include "search/search.hpp"

namespace zermelo::solvers {

// Guesses how good a position is: by the search's network if there is one, and otherwise by the game's own hook.
class Evaluator {
public:
    // `game` must outlive it.
    Evaluator(const Game& game, const SearchOptions& options);

    // Of an unfinished position. Empty if the game offers no way to tell.
    std::optional<Evaluation> operator()(const Position& position);

private:
    const Game* game_;
    std::shared_ptr<const Network> network_;
    std::optional<Batch> batch_;
};

}  // namespace zermelo::solvers
