#pragma once

#include <memory>

#include "search/alphabeta.hpp"
#include "search/dfpn.hpp"
#include "search/minimax.hpp"
#include "search/pns.hpp"
#include "zermelo/detail/game_of.hpp"

namespace zermelo::solvers {

template <class Space>
std::unique_ptr<Search> make_search_in(const Game& game, Space space, SearchOptions options) {
    options =
        fitted_to_memory(game, sizeof(detail::Child<typename Space::KeyType>), with_guidance(game, std::move(options)));
    switch (options.solver) {
        case Solver::alphabeta: return std::make_unique<AlphaBeta<Space>>(game, space, options);
        case Solver::pns: return std::make_unique<Pns<Space>>(game, space, options);
        case Solver::dfpn: return std::make_unique<Dfpn<Space>>(game, space, options);
        default: return make_minimax(game, std::move(options));
    }
}

// A search with the rules compiled into its loops. Each instantiation is large: give it a translation unit of its own.
template <Rules R>
std::unique_ptr<Search> make_search(const GameOf<R>& game, const SearchOptions& options) {
    return make_search_in(game, game.space(options.game_switches), options);
}

}  // namespace zermelo::solvers
