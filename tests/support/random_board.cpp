#include "support/random_board.hpp"

#include <fmt/format.h>

#include <numeric>
#include <random>

#include "zermelo/detail/board.hpp"

namespace zermelo::test {
namespace {

// Not std::shuffle, whose results differ between versions.
Line shuffled_cells(int cells, std::mt19937& random) {
    Line order(cells);
    std::iota(order.begin(), order.end(), 0);
    for (int i = 1; i < cells; ++i) std::swap(order[i], order[random() % (i + 1)]);
    return order;
}

Board random_board(int cells, int seed) {
    std::mt19937 random(seed);
    Board board;
    board.cells = cells;
    for (Cell cell = 0; cell < cells; ++cell) board.cell_names.push_back(std::to_string(cell));
    // The symmetry turns the cells round in cycles of this length.
    const int cycle = random() % 2 == 0 ? 1 : 2 + static_cast<int>(random() % 2);
    const int usual_length = (cells < 12 ? 3 : 4) + static_cast<int>(random() % 3 / 2);
    // About as many as keep the game in the balance.
    const std::size_t lines = (4 + random() % 12) << usual_length >> 3;
    while (board.lines.size() < lines) {
        Line line = shuffled_cells(cells, random);
        line.resize(std::min<std::size_t>(random() % 8 == 0 ? 2 + random() % 9 : usual_length, cells));
        for (int turn = 0; turn < cycle; ++turn) {
            board.lines.push_back(line);
            for (Cell& cell : line) {
                if (cell < cells - cells % cycle) cell += (cell + 1) % cycle - cell % cycle;
            }
        }
    }
    for (const Cell cell : shuffled_cells(cells, random)) {
        if (board.columns.empty() || random() % 3 == 0) board.columns.emplace_back();
        board.columns.back().push_back(cell);
    }
    return detail::checked_board(board, "random");
}

}  // namespace

detail::TopologyKind random_board_kind() {
    return {{"random",
             "a random board",
             {Parameter::size("n", "cells", 9, 4, 99), Parameter::number("seed", "", 0, 0, 1 << 30)}},
            [](const Spec& spec) { return random_board(spec.integer("n"), spec.integer("seed")); }};
}

std::string random_line_game(int cells, int seed) {
    constexpr std::array rules{"normal", "maker-breaker", "normal", "normal", "normal", "maker-breaker", "misere"};
    return fmt::format("random{}:seed={},rule={},gravity={}", cells, seed, rules[seed % 7], seed % 5 == 0);
}

}  // namespace zermelo::test
