#include "line/line_notation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "marks.hpp"
#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo::games {
namespace {

Marks read_rows(const Layout& layout, std::string_view text) {
    std::vector<std::string_view> rows = detail::split(text, "/\r\n");
    std::erase_if(rows, [](std::string_view row) { return detail::trim(row).empty(); });
    if (rows.empty()) throw Error("the position is empty. Write its rows joined by /, as in XX./OO./...");
    if (std::ssize(rows) != layout.height) {
        throw Error(fmt::format("the position should have {} rows of {} cells, joined by /, but {} has {}.",
                                layout.height, layout.width, detail::quote(detail::trim(text)), rows.size()));
    }
    Marks marks;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        marks += read_mark_run(rows[i], layout.width, fmt::format("row {}", i + 1));
    }
    return marks;
}

// Complete: a board with no line can be reached in any order, so only the last move can be impossible.
void check_play_ended_in_time(const LineBoard& board, const MarkedPosition& position) {
    const Player last = opponent(position.to_move);
    const std::vector<Line> lines = completed_lines(board, position.marks, last);
    if (!completed_lines(board, position.marks, position.to_move).empty()) {
        if (!lines.empty()) refuse_position("both X and O have a line");
        refuse_position(fmt::format("{} had already won when {} moved", name(position.to_move), name(last)));
    }
    const auto is_on_all = [&](Cell cell) {
        return std::ranges::all_of(lines, [&](const Line& line) { return std::ranges::binary_search(line, cell); });
    };
    if (!lines.empty() && std::ranges::none_of(lines.front(), is_on_all)) {
        refuse_position(
            fmt::format("{} had already won before the last move, as no cell lies on all its lines", name(last)));
    }
}

// Rows numbered from the bottom and columns lettered, as in the cells' names.
std::string draw_grid(const Layout& layout, const std::vector<std::string>& labels) {
    const std::size_t width = labels.back().size();
    std::string text;
    for (int row = 0; row < layout.height; ++row) {
        text += fmt::format("{:>3} ", layout.height - row);
        for (int column = 0; column < layout.width; ++column) {
            text += fmt::format(" {:>{}}", labels[row * layout.width + column], width);
        }
        text += '\n';
    }
    text += "    ";
    for (int column = 0; column < layout.width; ++column) {
        text += fmt::format(" {:>{}}", static_cast<char>('a' + column), width);
    }
    return text + '\n';
}

}  // namespace

MarkedPosition read_marks(const LineBoard& board, std::string_view text, std::optional<Player> to_move) {
    MarkedPosition position{read_rows(board.layout, text)};
    position.to_move = side_to_move(position.marks, to_move);
    check_play_ended_in_time(board, position);
    return position;
}

std::string write_marks(const LineBoard& board, const Marks& marks) {
    std::string text;
    for (int row = 0; row < board.layout.height; ++row) {
        if (row > 0) text += '/';
        text += marks.substr(static_cast<std::size_t>(row) * board.layout.width, board.layout.width);
    }
    return text;
}

Cell read_free_cell(const LineBoard& board, const Marks& marks, std::string_view text) {
    const std::string wanted = detail::lower_case(text);
    const std::size_t zeros = std::min(wanted.find_first_not_of('0'), wanted.size() - 1);
    std::vector<Cell> free;
    std::optional<Cell> found;
    for (Cell cell = 0; cell < board.cells(); ++cell) {
        if (marks[cell] == empty_mark) free.push_back(cell);
        if (wanted == board.cell_names[cell] || wanted.substr(zeros) == std::to_string(cell)) found = cell;
    }
    if (!found) {
        throw Error(fmt::format("there is no such cell. Give a number from 0 to {}, or a name from {} to {}.",
                                board.cells() - 1, board.cell_names.front(), board.cell_names.back()));
    }
    if (marks[*found] != empty_mark) {
        throw Error(fmt::format("cell {} is already taken by {}. Free cells: {}.", *found, marks[*found],
                                fmt::join(free, " ")));
    }
    return *found;
}

std::string draw_marks(const LineBoard& board, const Marks& marks) {
    std::vector<std::string> labels;
    for (const char mark : marks) labels.emplace_back(1, mark);
    return draw_grid(board.layout, labels);
}

std::string draw_cell_numbers(const LineBoard& board) {
    std::vector<std::string> labels(board.cells());
    for (Cell cell = 0; cell < board.cells(); ++cell) labels[cell] = std::to_string(cell);
    return draw_grid(board.layout, labels);
}

std::vector<Line> completed_lines(const LineBoard& board, const Marks& marks, Player player) {
    std::vector<Line> completed;
    for (const Line& line : board.hypergraph.lines) {
        if (std::ranges::all_of(line, [&](Cell cell) { return marks[cell] == mark_of(player); }))
            completed.push_back(line);
    }
    return completed;
}

}  // namespace zermelo::games
