#pragma once

#include "search/search.hpp"
#include "zermelo/detail/search_path.hpp"

namespace zermelo::solvers {

// Whether the attacker wins, from the definition alone: no table, no hook. Open if the meter runs out.
Verdict minimax(const Game& game, const Position& position, Question question, Meter& meter,
                const detail::SearchPath& path);

std::unique_ptr<Search> make_minimax(const Game& game, SearchOptions options);

}  // namespace zermelo::solvers
