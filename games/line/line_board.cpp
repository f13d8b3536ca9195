#include "line/line_board.hpp"

namespace zermelo::games {

LineBoard::LineBoard(Board board, std::vector<Line> given_overlines, LineRule line_rule, bool has_gravity)
    : shown(std::move(board)),
      overlines(std::move(given_overlines)),
      rule(line_rule),
      gravity(has_gravity),
      hypergraph{shown.cells, shown.lines, {}, overlines} {
    std::vector<Line> columns = shown.columns;
    if (!gravity) {
        columns.clear();
        for (Cell cell = 0; cell < cells(); ++cell) columns.push_back({cell});
    }
    std::vector<Cell> move_onto(cells());
    for (int i = 0; i < std::ssize(columns); ++i) {
        for (const Cell cell : columns[i]) {
            move_onto[cell] = static_cast<Cell>(shown_cell.size());
            hypergraph.below.push_back(cell == columns[i].front() ? Hypergraph::ground : move_onto[cell] - 1);
            shown_cell.push_back(cell);
            column.push_back(i);
        }
    }
    hypergraph.renumber_lines(move_onto);

    symmetries = automorphisms_if_easy(hypergraph, Colours(cells()));
    if (symmetries) group = ListedGroup::of(*symmetries);
    if (group && rule == LineRule::misere) involutions = group->involutions();
}

Permutation LineBoard::as_shown(const Permutation& images) const {
    Permutation shown_images(images.size());
    for (Cell cell = 0; cell < cells(); ++cell)
        shown_images[shown_cell[cell]] = static_cast<std::uint16_t>(shown_cell[images[cell]]);
    return shown_images;
}

}  // namespace zermelo::games
