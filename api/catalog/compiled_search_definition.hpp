#pragma once

#include "catalog/compiled_search.hpp"
#include "search/make_search.hpp"

namespace zermelo::catalog {

template <class R>
std::unique_ptr<solvers::Search> compiled_search(const Game& game, const solvers::SearchOptions& options) {
    const auto* typed = dynamic_cast<const GameOf<R>*>(&game);
    return typed == nullptr ? nullptr : solvers::make_search(*typed, options);
}

}  // namespace zermelo::catalog
