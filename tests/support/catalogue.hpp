#pragma once

#include <memory>
#include <string>
#include <vector>

#include "search/solve.hpp"
#include "zermelo/detail/registry.hpp"

namespace zermelo::test {

inline constexpr std::array fast_solvers{solvers::Solver::alphabeta, solvers::Solver::pns, solvers::Solver::dfpn};
inline constexpr std::array all_solvers{solvers::Solver::minimax, solvers::Solver::alphabeta, solvers::Solver::pns,
                                        solvers::Solver::dfpn};

// The built-in games, the example plugins, and the line games of random_board.hpp.
const detail::Registry& test_registry();

// A built-in spec, an example plugin's, or one of test_games.hpp: "boxes" or "heaps".
std::unique_ptr<Game> make_game(const std::string& spec);

// With the rules compiled in.
std::unique_ptr<solvers::Search> make_search(const Game& game, const solvers::SearchOptions& options);

// Without limits.
solvers::Result solve(solvers::Search& search, const Position& position, solvers::Goal goal);

// The result, and that with the plies, as the data files write them.
std::string result_of(const solvers::Result& result);
std::string value_of(const std::string& spec, const solvers::SearchOptions& options, solvers::Goal goal,
                     const std::string& position = "");

Position after(const Game& game, std::string_view moves);

// The message of the Error that `action` throws, or "no error".
std::string error_of(const std::function<void()>& action);

// The rows of a table in tests/data.
std::vector<std::vector<std::string>> read_rows(const std::string& file);

// `text` with only what GoogleTest allows in a name.
std::string test_name(std::string text);

}  // namespace zermelo::test
