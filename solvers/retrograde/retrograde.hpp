#pragma once

#include "search/search.hpp"

namespace zermelo::solvers {

// Answers questions from a table of every position: that of the options, or else one that it makes in memory at its
// first question. That one serves all later questions that it can, even after `clear`.
std::unique_ptr<Search> make_retrograde(const Game& game, const SearchOptions& options);

// Whether play can return to a position. If the game does not say, a short walk from its start looks for a cycle, and
// may miss one.
bool has_cycles(const Game& game);

}  // namespace zermelo::solvers
