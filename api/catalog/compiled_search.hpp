#pragma once

#include <memory>

#include "search/search.hpp"

namespace zermelo::catalog {

// A search with the rules R compiled in, or null if `game` has others. CMakeLists.txt instantiates it for each R.
template <class R>
std::unique_ptr<solvers::Search> compiled_search(const Game& game, const solvers::SearchOptions& options);

}  // namespace zermelo::catalog
