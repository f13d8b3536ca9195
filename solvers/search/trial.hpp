#pragma once

#include "search/search.hpp"

namespace zermelo::solvers {

// A search that finds out by trying whether alphabeta or proof numbers suit a game, and then is that solver. It counts
// nodes and not time, and tries on one thread, so it chooses alike on every run and every machine.
std::unique_ptr<Search> make_trial(const Game& game, const SearchOptions& options);

}  // namespace zermelo::solvers
