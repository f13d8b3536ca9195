#include "board/board_text.hpp"

#include <algorithm>

#include "marks.hpp"

namespace zermelo::games {

std::vector<std::vector<Row>> layers_of(const Board& board) {
    const std::vector<Place>& places = board.layout.places;
    if (places.empty()) return {{{0, board.cells}}};
    std::vector<std::vector<Row>> layers;
    for (Cell cell = 0; cell < board.cells; ++cell) {
        if (cell == 0 || places[cell].layer != places[cell - 1].layer) layers.emplace_back();
        if (layers.back().empty() || places[cell].y != places[cell - 1].y) layers.back().push_back({cell, 0});
        ++layers.back().back().cells;
    }
    return layers;
}

std::optional<Rectangle> rectangle_of(const Board& board) {
    const std::vector<Place>& places = board.layout.places;
    if (places.empty()) return std::nullopt;
    const Rectangle grid{places.back().x / 2 + 1, places.back().y + 1};
    const bool is_grid =
        grid.width * grid.height == board.cells && places == Layout::rectangle(grid.width, grid.height).places;
    return is_grid ? std::optional(grid) : std::nullopt;
}

std::optional<Marks> plain_marks(const Board& board, std::string_view text) {
    Marks marks(text);
    std::erase_if(marks, [](char mark) { return mark != 'X' && mark != 'O' && mark != empty_mark; });
    return std::ssize(marks) == board.cells && write_marks(board, marks) == text ? std::optional(marks) : std::nullopt;
}

std::string write_marks(const Board& board, const Marks& marks) {
    const std::vector<Place>& places = board.layout.places;
    if (places.empty()) return marks;
    std::string text{marks.front()};
    for (Cell cell = 1; cell < board.cells; ++cell) {
        if (places[cell].layer != places[cell - 1].layer) {
            text += "//";
        } else if (places[cell].y != places[cell - 1].y) {
            text += '/';
        }
        text += marks[cell];
    }
    return text;
}

}  // namespace zermelo::games
