#include "zermelo/detail/batch_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "batch/fields.hpp"
#include "zermelo/detail/move_list.hpp"
#include "zermelo/detail/notation.hpp"
#include "zermelo/detail/quantities.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::detail {
namespace {

constexpr std::size_t most_line_bytes = most_position_mebibytes << 20;
constexpr std::size_t rows_of_sample = 100;
constexpr std::size_t rows_at_a_time = 4096;

bool has_text(std::string_view field) { return !trim(field).empty(); }

}  // namespace

PositionInput BatchRow::input(PositionInput batch) const {
    if (!fault.empty()) throw Error(fault);
    if (to_move && batch.to_move && to_move != batch.to_move)
        throw Error(fmt::format("the row says that {} is to move, not {}.", name(*to_move), name(*batch.to_move)));
    batch.entry = entry;
    if (to_move) batch.to_move = to_move;
    return batch;
}

BatchFile::BatchFile(const Game& game, PositionInput input, std::size_t memory_cap,
                     const std::vector<std::string>& lines, std::stop_token stop)
    : game_(game), input_(std::move(input)), memory_cap_(memory_cap) {
    // A bad option is not the fault of a line.
    read_moves(game, game.start(std::nullopt), "", input_.notation);
    if (!input_.marks.empty()) Alphabet::read(input_.marks);
    if (!input_.batch.empty()) file_.emplace(input_.batch).stop_at(std::move(stop));
    for (const std::string& line : lines)
        ahead_.push_back({++lines_read_, line.substr(0, line.find_last_not_of("\r\n") + 1)});
}

bool BatchFile::read_ahead() {
    std::optional<std::string> text = file_ ? file_->read_line(most_line_bytes + 1) : std::nullopt;
    if (text) ahead_.push_back({++lines_read_, std::move(*text)});
    return text.has_value();
}

// A quoted field may have several lines, as a drawn board has. A quote that is never closed is just text.
std::optional<BatchLine> BatchFile::read_line() {
    constexpr std::size_t most_lines_in_row = 200;
    if (ahead_.empty() && !read_ahead()) return std::nullopt;
    BatchLine line = std::move(ahead_.front());
    ahead_.pop_front();
    if (!opens_field(line.text)) return line;
    std::string whole = line.text;
    for (std::size_t i = 0; i < most_lines_in_row && whole.size() <= most_line_bytes; ++i) {
        if (i == ahead_.size() && !read_ahead()) break;
        whole += '\n' + ahead_[i].text;
        if (std::ranges::count(ahead_[i].text, '"') % 2 == 0) continue;
        if (!closes_field(ahead_[i].text)) break;
        ahead_.erase(ahead_.begin(), ahead_.begin() + static_cast<std::ptrdiff_t>(i) + 1);
        return BatchLine{line.number, whole};
    }
    return line;
}

// Of the skipped lines only the last before the first row is kept, which may name the columns.
std::vector<BatchLine> BatchFile::read_lines(std::size_t most_rows) {
    std::vector<BatchLine> lines;
    std::size_t rows = 0;
    std::size_t bytes = 0;
    // What may be a header does not show the shape.
    const auto needs_more = [&] {
        return rows == 0 || (rows == 1 && !has_shape_ && looks_like_name(lines.back().text));
    };
    while (needs_more() || (has_line_at_hand() && rows < most_rows && bytes < most_line_bytes / 4)) {
        std::optional<BatchLine> line = read_line();
        if (!line) break;
        const bool is_row = !is_skipped(line->text);
        if (!is_row && (rows != 0 || line->text.find('#') == std::string::npos)) continue;
        if (!is_row) lines.clear();
        rows += is_row ? 1 : 0;
        bytes += is_row ? line->text.size() : 0;
        lines.push_back(std::move(*line));
    }
    return lines;
}

std::vector<BatchRow> BatchFile::read_some() {
    std::vector<BatchRow> rows;
    for (bool is_at_end = false; rows.empty() && !is_at_end;) {
        const std::vector<BatchLine> lines = read_lines(has_shape_ ? rows_at_a_time : rows_of_sample);
        if (!std::exchange(has_shape_, true)) shape_ = shape_of(game_, lines, input_, memory_cap_);
        is_at_end = lines.empty();
        for (const BatchLine& line : lines) {
            if (line.number != shape_.header_line && !is_skipped(line.text)) rows.push_back(row_of(line));
        }
    }
    return rows;
}

BatchRow BatchFile::row_of(const BatchLine& line) const {
    BatchRow row{line.number, fields_of(line.text, shape_.separator)};
    const std::size_t width = shape_.names.size();
    // Commas between a row's moves would pass for columns, and the first move for all of them.
    const bool may_split_moves = shape_.separator != '\t' && shape_.count == 1 && row.fields.size() > 1;
    const bool is_too_wide =
        row.fields.size() > width &&
        std::any_of(row.fields.begin() + static_cast<std::ptrdiff_t>(width), row.fields.end(), has_text);
    if (row.fields.size() < shape_.first + shape_.count || (may_split_moves && is_too_wide && !shape_.holds_boards)) {
        row.fault =
            fmt::format("it has {}, and the table has {}.", write_count(row.fields.size(), "column", "columns"), width);
        return row;
    }
    row.entry = shape_.entry_in(row.fields);
    // No moves are the start. But a title or a total has no entry either.
    const bool may_be_start = line.number > shape_.header_line && (!shape_.holds_boards || !input_.column.empty() ||
                                                                   std::ssize(row.entry) >= game_.notation().cells());
    if (!has_text(row.entry) && !may_be_start) row.fault = fmt::format("its column {} is empty.", shape_.first + 1);
    if (may_split_moves && shape_.holds_boards && shape_.first == 0 && has_text(row.entry) && row.entry.size() <= 3 &&
        !line.text.starts_with('"') && input_.column.empty()) {
        row.entry = trim(line.text);
    }
    if (shape_.side_column && *shape_.side_column < row.fields.size()) {
        const std::string side = lower_case(trim(row.fields[*shape_.side_column]));
        if (side == "x" || side == "o") row.to_move = side == "x" ? Player::x : Player::o;
    }
    return row;
}

std::vector<std::string> BatchFile::own_columns(const BatchRow& row) const {
    std::vector<std::string> columns = row.fields;
    columns.resize(shape_.names.size());
    for (std::size_t i = columns.size(); i < row.fields.size(); ++i) {
        if (has_text(row.fields[i])) columns.back() += shape_.separator + row.fields[i];
    }
    return columns;
}

std::vector<std::pair<std::string, std::string>> BatchFile::other_columns(const BatchRow& row) const {
    std::vector<std::pair<std::string, std::string>> columns;
    for (std::size_t i = 0; i < row.fields.size(); ++i) {
        const bool is_entry = i >= shape_.first && i < shape_.first + shape_.count;
        if (!is_entry && (i < shape_.names.size() || has_text(row.fields[i])))
            columns.emplace_back(shape_.name_of(i), row.fields[i]);
    }
    return columns;
}

}  // namespace zermelo::detail
