#pragma once

#include "search/search.hpp"
#include "zermelo/detail/search_path.hpp"

// The reference solver, against which the others are tested. It follows the definition: the attacker wins if one of its
// moves wins, or if all of the defender's moves lose.
namespace zermelo::solvers {

// Whether the attacker wins, from the definition alone: no table, no hook. Open if the meter runs out.
Verdict minimax(const Game& game, const Position& position, Question question, Meter& meter,
                const detail::SearchPath& path);

std::unique_ptr<Search> make_minimax(const Game& game, SearchOptions options);

}  // namespace zermelo::solvers
