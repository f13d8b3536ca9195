#include "moving/moving_rules.hpp"

#include <algorithm>
#include <set>

namespace zermelo::games {
namespace {

// A step through a corner crosses the left-right edge first, as the lines of a grid do.
std::optional<Cell> cell_across(const Layout& layout, Rectangle grid, int row, int column) {
    if (column < 0 || column >= grid.width) {
        if (layout.left_right == Gluing::none) return std::nullopt;
        column = (column + grid.width) % grid.width;
        if (layout.left_right == Gluing::twisted) row = grid.height - 1 - row;
    }
    if (row < 0 || row >= grid.height) {
        if (layout.top_bottom == Gluing::none) return std::nullopt;
        row = (row + grid.height) % grid.height;
        if (layout.top_bottom == Gluing::twisted) column = grid.width - 1 - column;
    }
    return grid.cell_at(row, column);
}

bool is_kings_step(const Layout& layout, std::optional<Rectangle> grid, Cell from, Cell to) {
    const Place one = layout.places[from];
    const Place other = layout.places[to];
    if (std::abs(one.x - other.x) <= 2 && std::abs(one.y - other.y) <= 1) return true;
    for (int step = 0; grid && step < 9; ++step) {
        if (cell_across(layout, *grid, one.y + step / 3 - 1, one.x / 2 + step % 3 - 1) == to) return true;
    }
    return false;
}

// Cells of one line that are a king's step apart. Layers do not show their own geometry, so there those are the cells
// that follow each other in a line. Without a layout, all cells of a line are adjacent.
std::vector<std::vector<Cell>> adjacent_cells(const Board& board) {
    const std::vector<Place>& places = board.layout.places;
    const std::optional<Rectangle> grid = rectangle_of(board);
    const auto are_adjacent = [&](const Line& line, std::size_t i, std::size_t j) {
        if (places.empty()) return true;
        if (places.front().layer != places.back().layer) return j == i + 1;
        return is_kings_step(board.layout, grid, line[i], line[j]) ||
               is_kings_step(board.layout, grid, line[j], line[i]);
    };
    std::vector<std::set<Cell>> found(board.cells);
    for (const Line& line : board.lines) {
        for (std::size_t j = 0; j < line.size(); ++j) {
            for (std::size_t i = 0; i < j; ++i) {
                if (!are_adjacent(line, i, j)) continue;
                found[line[i]].insert(line[j]);
                found[line[j]].insert(line[i]);
            }
        }
    }
    std::vector<std::vector<Cell>> lists;
    for (const std::set<Cell>& cells : found) lists.emplace_back(cells.begin(), cells.end());
    return lists;
}

}  // namespace

void OwnMarks::remove(Cell cell) {
    *std::remove(cells.begin(), cells.begin() + count, cell) = 0;
    --count;
}

void OwnMarks::sort() {
    for (int i = 1; i < count; ++i) {
        for (int j = i; j > 0 && cells[j] < cells[j - 1]; --j) std::swap(cells[j], cells[j - 1]);
    }
}

MovingRules::MovingRules(Board board, Motion motion, int marks)
    : board_(std::move(board), {}, LineRule::normal, false),
      names_(board_.shown),
      motion_(motion),
      marks_(marks),
      lines_from_(cells()),
      steps_(motion == Motion::adjacent ? adjacent_cells(board_.shown) : std::vector<Line>(cells())) {
    for (const Line& line : board_.shown.lines) lines_from_[line.front()].push_back(line);
    for (Cell from = 0; from < cells() && motion == Motion::any; ++from) {
        for (Cell to = 0; to < cells(); ++to) {
            if (to != from) steps_[from].push_back(to);
        }
    }
}

MovingRules::Cells MovingRules::taken_in(const State& state) {
    Cells taken;
    for (const OwnMarks& own : state.marks) {
        for (const Cell cell : own) taken.add(cell);
    }
    return taken;
}

bool MovingRules::has_line(const OwnMarks& marks) const {
    Cells own;
    for (const Cell cell : marks) own.add(cell);
    const auto is_owned = [&](const Line& line) {
        return std::ranges::all_of(line, [&](Cell cell) { return own.has(cell); });
    };
    return std::ranges::any_of(marks, [&](Cell least) { return std::ranges::any_of(lines_from_[least], is_owned); });
}

std::optional<Outcome> MovingRules::outcome(const State& state) const {
    const Outcome loss = win_for(opponent(state.mover));
    if (has_line(state.of(opponent(state.mover)))) return loss;
    if (state.count() == cells()) return vanishes() ? Outcome::draw : loss;
    if (is_placing(state)) return std::nullopt;
    const Cells taken = taken_in(state);
    const auto can_move = [&](Cell from) {
        return std::ranges::any_of(steps_[from], [&](Cell to) { return !taken.has(to); });
    };
    return std::ranges::any_of(state.of(state.mover), can_move) ? std::nullopt : std::optional(loss);
}

void MovingRules::moves(const State& state, std::vector<Move>& moves) const {
    const Cells taken = taken_in(state);
    if (is_placing(state)) {
        for (Cell cell = 0; cell < cells(); ++cell) {
            if (!taken.has(cell)) moves.push_back(cell);
        }
        return;
    }
    for (const Cell from : state.of(state.mover)) {
        for (const Cell to : steps_[from]) {
            if (!taken.has(to)) moves.push_back(step(from, to));
        }
    }
}

MovingState MovingRules::play(State state, Move move) const {
    OwnMarks& own = state.marks[index(state.mover)];
    if (own.count == marks_) own.remove(vanishes() ? own.cells[0] : origin_of(move));
    own.add(vanishes() ? move : move % cells());
    if (!vanishes()) own.sort();
    state.mover = opponent(state.mover);
    return state;
}

// Nine bits for each place, with 0 for one that is unused. The last word ends with the side to move.
Key<4> MovingRules::key(const State& state) {
    constexpr int per_word = OwnMarks::most / 2;
    Key<4> words{};
    for (const int side : {0, 1}) {
        for (int i = 0; const std::uint64_t cell : state.marks[side]) {
            words[2 * side + i / per_word] |= (cell + 1) << (1 + 9 * (i % per_word));
            ++i;
        }
    }
    words.back() |= index(state.mover);
    return words;
}

// The lines that hold no mark of the other side's, less those that hold none of the mover's.
Evaluation MovingRules::evaluate(const State& state) const {
    const auto open_to = [&](Player player) {
        const OwnMarks& other = state.of(opponent(player));
        return std::ranges::count_if(board_.shown.lines, [&](const Line& line) {
            return std::ranges::find_first_of(line, other) == line.end();
        });
    };
    return {static_cast<int>(open_to(state.mover) - open_to(opponent(state.mover)))};
}

}  // namespace zermelo::games
