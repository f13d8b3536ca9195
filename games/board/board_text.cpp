#include "board/board_text.hpp"

#include <fmt/format.h>

#include "board/board_picture.hpp"
#include "board/captions.hpp"
#include "board/typed_board.hpp"
#include "marks.hpp"
#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo::games {
namespace {

std::vector<std::string_view> split_rows(std::string_view text) {
    std::vector<std::string_view> rows = detail::split(text, "/\r\n");
    std::erase_if(rows, [](std::string_view row) { return detail::trim(row).empty(); });
    return rows;
}

// Where "//" is used at all, it must stand between layers and nowhere else.
void check_layer_breaks(const std::vector<std::vector<Row>>& layers, std::string_view text) {
    if (layers.size() == 1 || text.find("//") == std::string_view::npos) return;
    for (std::size_t i = 0; i < layers.size(); ++i) {
        const std::size_t end = text.find("//");
        const std::size_t rows = split_rows(text.substr(0, end)).size();
        if (rows != layers[i].size()) {
            throw Error(fmt::format("layer {} should have {} rows, not {}.", i + 1, layers[i].size(), rows));
        }
        text = end == std::string_view::npos ? "" : text.substr(end + 2);
    }
}

}  // namespace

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

Marks read_marks(const Board& board, std::string_view text, bool gravity) {
    // The form that is written here needs no guessing, and a batch may have millions of it.
    Marks plain(text);
    std::erase_if(plain, [](char mark) { return mark != 'X' && mark != 'O' && mark != empty_mark; });
    if (std::ssize(plain) == board.cells && write_marks(board, plain) == text) return plain;

    if (std::optional<Marks> marks = read_picture(board, text, gravity)) return *marks;
    const std::vector<std::vector<Row>> layers = layers_of(board);
    check_layer_breaks(layers, text);
    std::vector<int> lengths;
    for (const std::vector<Row>& layer : layers) {
        for (const Row& row : layer) lengths.push_back(row.cells);
    }
    return read_typed_board(without_notes(text), lengths, write_marks(board, Marks(board.cells, empty_mark)));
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
