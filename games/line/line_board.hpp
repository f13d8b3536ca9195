#pragma once

#include <array>
#include <optional>
#include <vector>

#include "symmetry/automorphisms.hpp"
#include "symmetry/listed_group.hpp"
#include "zermelo/detail/named.hpp"
#include "zermelo/outcome.hpp"
#include "zermelo/topology.hpp"

namespace zermelo::games {

// What completing a line means.
enum class LineRule {
    normal,         // it wins
    misere,         // it loses
    maker_breaker,  // it wins for X, and means nothing for O, who wins when the board is full
};

inline constexpr std::array<detail::Named<LineRule>, 3> named_line_rules{
    {{LineRule::normal, "normal"}, {LineRule::misere, "misere"}, {LineRule::maker_breaker, "maker-breaker"}}};

constexpr bool lines_count_for(Player player, LineRule rule) {
    return player == Player::x || rule != LineRule::maker_breaker;
}

// A board with its rule, numbered for play. A move is the cell that it fills. Under gravity the cells are numbered
// anew, up each column in turn: so moves sort by column, and the cell above another is the next bit.
struct LineBoard {
    // `board` has been checked, and has columns if there is gravity.
    LineBoard(Board board, std::vector<Line> given_overlines, LineRule line_rule, bool has_gravity);

    int cells() const { return hypergraph.cells; }
    bool is_exact() const { return !overlines.empty(); }
    // From a permutation of the moves.
    Permutation as_shown(const Permutation& images) const;
    bool has_unlisted_group() const { return symmetries && !group; }

    Board shown;  // as users number it
    // Under `exact=true`, and numbered in that way too. A line does not count for the owner of one that holds it.
    std::vector<Line> overlines;
    LineRule rule;
    bool gravity;
    std::vector<Cell> shown_cell;  // by move
    std::vector<int> column;       // by move, from 0; without gravity, each cell is a column
    Hypergraph hypergraph;
    std::optional<Automorphisms> symmetries;  // unless they were too hard to find
    std::optional<ListedGroup> group;         // if they are few enough to list
    std::vector<Permutation> involutions;     // in misère, those of its elements that have order two
};

}  // namespace zermelo::games
