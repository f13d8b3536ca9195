#pragma once

#include <deque>

#include "zermelo/detail/input_file.hpp"
#include "zermelo/detail/position_input.hpp"

// A batch is a table, with a position or a list of moves in each row. A plain list is a table of one column.
namespace zermelo::detail {

struct BatchLine {
    std::size_t number;
    std::string text;  // if it is over the limit of a position it is cut, but still over it
};

// Those that hold a row's entry. They count from 0.
struct Columns {
    char separator = '\t';
    std::size_t first = 0;
    std::size_t count = 1;

    std::size_t end() const { return first + count; }
    // Of a row that has them all.
    std::string entry_in(const std::vector<std::string>& fields) const;
};

struct BatchShape {
    Columns columns = {};
    std::vector<std::string> names = {"entry"};  // from the header, or else the columns' numbers; all differ
    std::size_t header_line = 0;                 // or 0
    std::optional<std::size_t> side_column = {};
    bool holds_boards = false;
    bool has_blank_cells = false;
    std::string note = {};  // for people, if a choice was made for them
};

// The side that a field names, under the option `marks`.
std::optional<Player> side_in(std::string_view field, const std::string& marks);

// From the first lines of a batch. Throws Error if they leave it open, or if many of them need an option.
BatchShape shape_of(const Game& game, const std::vector<BatchLine>& lines, const PositionInput& input,
                    std::size_t memory_cap);

struct BatchRow {
    std::size_t line;
    std::vector<std::string> fields;
    std::string entry = {};
    bool is_quoted = false;
    bool spans_columns = false;
    std::optional<Player> to_move = {};  // if a column says it
    std::string fault = {};              // if the row does not have the table's shape

    // `batch` has the options of the whole batch. Throws Error.
    PositionInput input(PositionInput batch) const;
};

// It is read as it comes, so it may have any size. All of it throws Error.
class BatchFile {
public:
    // The file `input.batch`, or without one these `lines`. `game` must outlive it.
    BatchFile(const Game& game, PositionInput input, std::size_t memory_cap, const std::vector<std::string>& lines = {},
              std::stop_token stop = {});

    // Waits for one row, and gives some that have come with it. There are none at the end, or after a stop.
    std::vector<BatchRow> read_some();

    // It is decided by the first `read_some`.
    const BatchShape& shape() const { return shape_; }
    // One text for each of the shape's names. The last takes in any further fields.
    std::vector<std::string> own_columns(const BatchRow& row) const;
    // The names and the texts of a row's columns, without those of its entry.
    std::vector<std::pair<std::string, std::string>> other_columns(const BatchRow& row) const;

private:
    bool has_line_at_hand() const { return !ahead_.empty() || !file_ || file_->has_line_at_hand(); }
    bool read_ahead();
    std::optional<BatchLine> read_line();
    std::vector<BatchLine> read_lines(std::size_t most_rows);
    bool is_row(const BatchLine& line) const;
    BatchRow row_of(const BatchLine& line) const;

    const Game& game_;
    PositionInput input_;
    std::size_t memory_cap_;
    std::optional<TextFile> file_;
    std::deque<BatchLine> ahead_;
    std::size_t lines_read_ = 0;
    BatchShape shape_;
    bool has_shape_ = false;
};

}  // namespace zermelo::detail
