#pragma once

#include <functional>
#include <span>

#include "zermelo/detail/batch_file.hpp"

namespace zermelo::detail {

// What the first rows of a batch hold in some of their columns.
struct Evidence {
    Columns columns;
    std::size_t rows = 0;             // that have an entry there
    std::size_t parsed_rows = 0;      // of those
    std::size_t recognised_rows = 0;  // parsed, or in need of an option, or boards with a fault
    std::size_t boards = 0;           // of those
    std::size_t most_moves = 0;
    std::size_t bytes = 0;
    bool is_numbers = true;
    bool counts_up = true;  // by one from row to row
    bool has_blank_cells = false;
    std::vector<std::string> needed_options = {};  // the errors that name one

    bool is_mostly_readable() const { return recognised_rows != 0 && 2 * recognised_rows >= rows; }
    bool holds_boards() const { return boards != 0 && 2 * boards >= recognised_rows; }
    // A label may be a legal move or two, such as the score 12.
    bool cannot_be_label() const { return holds_boards() || most_moves >= 3; }
};

// The first rows of a batch, cut at one separator.
class Sample {
public:
    // The game must outlive it.
    Sample(const Game& game, std::span<const BatchLine> lines, PositionInput input, std::size_t memory_cap,
           char separator);

    char separator() const { return separator_; }
    // The header's, or else the commonest.
    std::size_t width() const { return width_; }
    bool is_rectangular() const { return full_rows_ == rows_.size(); }
    bool is_mostly_rectangular() const { return 2 * full_rows_ > rows_.size(); }
    bool begins_with_quote() const { return begins_with_quote_; }

    // The line of the header, or 0. It may be a comment.
    std::size_t header_line() const { return header_.line; }
    bool has_header_row() const { return header_.line != 0 && header_.line != comment_line_; }
    // Empty if the column has none.
    std::string_view name_of(std::size_t column) const;

    Evidence evaluate(std::size_t first, std::size_t count) const;
    // Whether each row's field there passes the test.
    bool holds_only(std::size_t column, const std::function<bool(std::string_view)>& test) const;

private:
    struct Row {
        std::size_t line = 0;
        std::vector<std::string> fields = {};
    };

    void take_header();
    void measure_width();
    bool is_header(const Row& row, const Row& next) const;
    bool holds_names(const std::vector<std::string>& fields, const Row& next) const;
    void add_entry(const std::string& entry, std::size_t line, const PositionInput& input, Evidence& found) const;
    bool is_entry(const std::string& field) const;

    const Game& game_;
    PositionInput input_;
    std::size_t memory_cap_;
    char separator_;
    Row header_;
    std::vector<Row> rows_;  // after the header
    std::size_t comment_line_ = 0;
    std::size_t width_ = 1;
    std::size_t full_rows_ = 0;
    bool begins_with_quote_ = false;
};

// Whatever their case.
bool is_position_name(std::string_view name);
bool is_label_name(std::string_view name);
bool is_side_name(std::string_view name);

}  // namespace zermelo::detail
