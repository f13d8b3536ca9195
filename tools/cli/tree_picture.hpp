#pragma once

#include <string>

#include "cli/console.hpp"
#include "look/search_tree.hpp"

// A search's tree, for people and for programs. Values are X's: +1, 0 and -1.
namespace zermelo::cli {

std::string tree_as_text(const Game& game, const solvers::SearchTree& tree);
std::string tree_as_dot(const Game& game, const solvers::SearchTree& tree);
Json tree_as_json(const Game& game, const solvers::SearchTree& tree);

}  // namespace zermelo::cli
