#include "board/pasted_board.hpp"

#include <fmt/format.h>

#include "board/board_picture.hpp"
#include "board/captions.hpp"
#include "board/game_records.hpp"
#include "marks.hpp"
#include "zermelo/detail/text.hpp"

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

// The user's marks may be letters that an analysis puts on free cells.
TypedBoard read_rows(std::string_view text, const PasteOptions& options, std::span<const int> lengths,
                     std::string_view example) {
    return read_typed_board(options.marks.x.empty() ? without_notes(text) : text, options.marks, lengths, example);
}

TypedBoard read_any_board(const Board& board, bool gravity, std::string_view text, const PasteOptions& options) {
    if (std::optional<Marks> marks = options.restyles_board() ? std::nullopt : read_picture(board, text, gravity))
        return {*marks};
    const std::string example = write_marks(board, Marks(board.cells, empty_mark));
    if (options.cell_order == CellOrder::boards)
        throw Error("only Ultimate has small boards. Choose another --cell-order.");
    if (const std::optional<Rectangle> grid = rectangle_of(board))
        return read_typed_grid(*grid, text, options, example);
    if (options.cell_order.value_or(CellOrder::rows_down) != CellOrder::rows_down)
        throw Error("this board is not a rectangle, so its cells have only one order. Leave out --cell-order.");
    const std::vector<std::vector<Row>> layers = layers_of(board);
    check_layer_breaks(layers, text);
    std::vector<int> lengths;
    for (const std::vector<Row>& layer : layers) {
        for (const Row& row : layer) lengths.push_back(row.cells);
    }
    return read_rows(text, options, lengths, example);
}

}  // namespace

Retyped retype_board(const Board& board, bool gravity, std::string_view text, const PasteOptions& options) {
    refuse_last_move(options);
    // A batch may have millions of this form.
    if (!options.restyles_board() && plain_marks(board, text)) return {std::string(text), options.to_move};
    if (std::optional<Retyped> record = read_game_record(board, text, options)) return *record;
    const TypedBoard typed = read_any_board(board, gravity, text, options);
    PasteOptions for_captions = options;
    if (typed.has_assumed_digits) for_captions.marks = {"1", "2"};
    Retyped retyped{write_marks(board, typed.marks), stated_side(text, typed.marks, for_captions)};
    retyped.has_assumed_digits = typed.has_assumed_digits;
    if (gravity && typed.numbers_columns_from_0) retyped.label_notation = "column-0";
    if (!gravity && typed.numbers_rows_downward) retyped.label_notation = "spreadsheet";
    if (!gravity && typed.numbers_cells_from_1) retyped.label_notation = "cell-1";
    return retyped;
}

TypedBoard read_typed_grid(Rectangle grid, std::string_view text, const PasteOptions& options,
                           std::string_view example) {
    const CellOrder order = options.cell_order.value_or(CellOrder::rows_down);
    const bool by_columns = order == CellOrder::columns_down || order == CellOrder::columns_up;
    const bool goes_up = order == CellOrder::rows_up || order == CellOrder::columns_up;
    const std::vector<int> lengths(by_columns ? grid.width : grid.height, by_columns ? grid.height : grid.width);
    TypedBoard typed = read_rows(text, options, lengths, example);
    const Marks listed = typed.marks;
    for (int i = 0; i < std::ssize(listed); ++i) {
        const int row = by_columns ? i % grid.height : i / grid.width;
        typed
            .marks[grid.cell_at(goes_up ? grid.height - 1 - row : row, by_columns ? i / grid.height : i % grid.width)] =
            listed[i];
    }
    return typed;
}

}  // namespace zermelo::games
