#include "zermelo/detail/board.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <tuple>

#include "zermelo/detail/ask_topology.hpp"
#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo::detail {
namespace {

void check_size(std::size_t size, std::size_t limit, std::string_view what) {
    if (size > limit) throw Error(fmt::format("it has {} {}, and the limit is {}.", size, what, limit));
}

void check_layout(const Board& board) {
    constexpr int farthest = 1000;
    for (const Gluing gluing : {board.layout.left_right, board.layout.top_bottom}) {
        if (gluing < Gluing::none || gluing > Gluing::twisted) throw Error("its layout has an unknown gluing.");
    }
    const std::vector<Place>& places = board.layout.places;
    if (!places.empty() && std::ssize(places) != board.cells) {
        throw Error(fmt::format("its layout places {} cells, but it has {}.", places.size(), board.cells));
    }
    for (std::size_t cell = 0; cell < places.size(); ++cell) {
        const auto [x, y, layer] = places[cell];
        if (std::min({x, y, layer}) < 0 || std::max({x, y, layer}) > farthest) {
            throw Error(fmt::format("its layout places cell {} outside the range 0 to {}.", cell, farthest));
        }
        if (cell == 0) continue;
        const Place last = places[cell - 1];
        if (std::tuple(layer, y, x) < std::tuple(last.layer, last.y, last.x + 2)) {
            throw Error(
                fmt::format("its layout must place cell {} after cell {}: 2 or more to its right, or in a "
                            "later row.",
                            cell, cell - 1));
        }
    }
}

void check_columns(const Board& board) {
    if (board.columns.empty()) return;
    std::vector<Cell> stacked;
    for (const Line& column : board.columns) {
        if (column.empty()) throw Error("a column has no cells.");
        stacked.insert(stacked.end(), column.begin(), column.end());
    }
    std::ranges::sort(stacked);
    std::vector<Cell> all(board.cells);
    std::iota(all.begin(), all.end(), 0);
    if (stacked != all) throw Error("its columns do not hold every cell exactly once.");
}

}  // namespace

Parameter line_length() { return Parameter::size("k", "stones in a line", 3, 1, 19); }

void tidy_lines(Board& board) {
    for (Line& line : board.lines) {
        std::ranges::sort(line);
        if (line.empty()) throw Error("a line has no cells.");
        if (line.front() < 0 || line.back() >= board.cells) {
            throw Error(fmt::format("the line {} leaves the cells 0 to {}.", fmt::join(line, " "), board.cells - 1));
        }
        if (std::ranges::adjacent_find(line) != line.end()) {
            throw Error(fmt::format("the line {} holds a cell twice.", fmt::join(line, " ")));
        }
    }
    std::ranges::sort(board.lines);
    board.lines.erase(std::unique(board.lines.begin(), board.lines.end()), board.lines.end());

    check_size(board.lines.size(), most_lines, "lines");
    std::size_t length = 0;
    for (const Line& line : board.lines) length += line.size();
    check_size(length, most_cells_in_lines, "cells in all its lines together");
}

void check_cell_names(const Board& board) {
    std::set<std::string_view> names;
    for (const std::string& name : board.cell_names) {
        if (trim(name).empty()) throw Error("a cell's name is empty.");
        if (has_control_character(name)) throw Error(fmt::format("the name {} has a control character.", quote(name)));
        if (!names.insert(name).second) throw Error(fmt::format("two cells are named {}.", quote(name)));
    }
    // A cell whose name cannot be typed as a move goes by its number, so no other may have that for a name.
    for (Cell cell = 0; cell < board.cells; ++cell) {
        if (is_one_word(board.cell_names[cell]) || !names.contains(std::to_string(cell))) continue;
        throw Error(fmt::format("no move could name cell {}: {} has a space or a comma, and \"{}\" is another cell.",
                                cell, quote(board.cell_names[cell]), cell));
    }
}

Board checked_board(Board board, std::string_view name) {
    try {
        if (board.cells < 1) throw Error("it has no cells.");
        check_size(board.cells, most_cells, "cells");
        tidy_lines(board);
        check_cell_names(board);
        check_layout(board);
        check_columns(board);
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", name, error.what()));
    }
    return board;
}

Board checked_board(const Topology& topology, int k, std::string_view name) {
    return checked_board(ask_topology(topology, k, most_cells), name);
}

bool is_one_word(std::string_view text) { return !text.empty() && text.find_first_of(move_separators) == text.npos; }

}  // namespace zermelo::detail
