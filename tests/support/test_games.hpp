#pragma once

#include <array>
#include <memory>

#include "search/search.hpp"

// Two games that break habits which the built-in ones allow.
namespace zermelo::test {

// Dots and boxes on 2×2 boxes. Closing a box earns another turn. It has no hooks.
std::unique_ptr<Game> make_boxes();

// Nim, where a position is reached at several depths. Its initial numbers are wild on purpose, 0 and infinity included.
std::unique_ptr<Game> make_nim(std::array<std::uint8_t, 4> heaps);

// A search with the rules compiled in if `game` is one of these two, and otherwise null.
std::unique_ptr<solvers::Search> make_test_game_search(const Game& game, const solvers::SearchOptions& options);

}  // namespace zermelo::test
