#include "zermelo/detail/batch_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "batch/fields.hpp"
#include "zermelo/detail/move_list.hpp"
#include "zermelo/detail/notation.hpp"
#include "zermelo/detail/quantities.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::detail {
namespace {

constexpr std::size_t rows_of_sample = 100;
constexpr std::size_t rows_at_a_time = 4096;

bool has_text(std::string_view field) { return !trim(field).empty(); }

}  // namespace

// Spaces may be a board's free cells, and "?" may pad a row of moves.
std::string Columns::entry_in(const std::vector<std::string>& fields) const {
    std::span own(&fields[first], count);
    while (own.size() > 1 && trim(own.back()) == "?") own = own.first(own.size() - 1);
    const std::string entry = fmt::to_string(fmt::join(own, std::string{separator == '\t' ? ';' : separator}));
    const bool keeps_spaces =
        entry.find_first_not_of("XOxo ") == std::string::npos || entry.find('\n') != std::string::npos;
    return keeps_spaces || entry.size() > most_position_bytes ? entry : std::string(trim(entry));
}

std::optional<Player> side_in(std::string_view field, const std::string& marks) {
    const std::string side = lower_case(trim(field));
    const Alphabet alphabet = marks.empty() ? Alphabet{"1", side == "2" ? "2" : "-1"} : Alphabet::read(marks);
    if (side == lower_case(alphabet.x) || side == lower_case(alphabet.o))
        return side == lower_case(alphabet.x) ? Player::x : Player::o;
    return side == "x" ? std::optional(Player::x) : side == "o" ? std::optional(Player::o) : std::nullopt;
}

PositionInput BatchRow::input(PositionInput batch) const {
    if (!fault.empty()) throw Error(fault);
    if (to_move && batch.to_move && to_move != batch.to_move)
        throw Error(fmt::format("the row says that {} is to move, not {}.", name(*to_move), name(*batch.to_move)));
    batch.entry = entry;
    batch.is_only_moves = spans_columns;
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
    std::optional<std::string> text = file_ ? file_->read_line(most_position_bytes + 1) : std::nullopt;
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
    for (std::size_t i = 0; i < most_lines_in_row && whole.size() <= most_position_bytes; ++i) {
        if (i == ahead_.size() && !read_ahead()) break;
        // Files with tabs seldom quote, so a line with as many of them is the next row.
        const auto tabs = std::ranges::count(line.text, '\t');
        if (tabs != 0 && std::ranges::count(ahead_[i].text, '\t') == tabs && !line.text.starts_with('"')) break;
        whole += '\n' + ahead_[i].text;
        if (std::ranges::count(ahead_[i].text, '"') % 2 == 0) continue;
        if (!closes_field(ahead_[i].text)) break;
        ahead_.erase(ahead_.begin(), ahead_.begin() + static_cast<std::ptrdiff_t>(i) + 1);
        return BatchLine{line.number, whole};
    }
    return line;
}

std::vector<BatchLine> BatchFile::read_lines(std::size_t most_rows) {
    std::vector<BatchLine> lines;
    std::size_t rows = 0;
    std::size_t bytes = 0;
    // Comments and what may be a header do not show the shape.
    bool needs_more = true;
    while (needs_more || (has_line_at_hand() && rows < most_rows && bytes < most_position_bytes / 4)) {
        std::optional<BatchLine> line = read_line();
        if (!line) break;
        const bool is_filler = is_skipped(line->text);
        if (!has_shape_ && rows == 0 && lines.size() > most_rows) lines.clear();
        rows += is_filler && !has_shape_ ? 0 : 1;
        bytes = rows == 0 ? 0 : bytes + line->text.size() + 1;
        if (!is_filler || has_shape_) needs_more = !has_shape_ && rows == 1 && looks_like_name(line->text);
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
            if (is_row(line)) rows.push_back(row_of(line));
        }
    }
    return rows;
}

// What looks like a comment or an empty row may fit the table: "#12" as an id, or a board of blank cells.
bool BatchFile::is_row(const BatchLine& line) const {
    if (line.number == shape_.header_line) return false;
    if (!is_skipped(line.text)) return true;
    if (line.number < shape_.header_line) return false;
    const Columns& columns = shape_.columns;
    const std::vector<std::string> fields = fields_of(line.text, columns.separator);
    if (line.text.starts_with('#')) {
        if (input_.marks.find('#') != std::string::npos)
            return fields.size() >= columns.end() && looks_like_board(game_, columns.entry_in(fields));
        return columns.first != 0 && fields.size() == shape_.names.size() && is_digits(fields[0].substr(1));
    }
    const int cells = game_.notation().cells();
    if (line.text == "\"\"") return !shape_.holds_boards;
    return shape_.has_blank_cells && fields.size() == columns.count &&
           (columns.count > 1 || std::ssize(line.text) == cells);
}

BatchRow BatchFile::row_of(const BatchLine& line) const {
    const Columns& columns = shape_.columns;
    const std::size_t width = shape_.names.size();
    BatchRow row{line.number, fields_of(line.text, columns.separator)};

    // Commas between a row's moves would pass for columns, and the first move for all of them.
    const bool may_split_moves = columns.separator != '\t' && columns.count == 1 && row.fields.size() > 1;
    const bool is_too_wide =
        row.fields.size() > width && std::ranges::any_of(std::span(row.fields).subspan(width), has_text);
    if (row.fields.size() < columns.end() ||
        (may_split_moves && is_too_wide && (!shape_.holds_boards || shape_.header_line != 0))) {
        row.fault =
            fmt::format("it has {}, and the table has {}.", write_count(row.fields.size(), "column", "columns"), width);
        return row;
    }
    row.entry = columns.entry_in(row.fields);
    row.is_quoted = line.text.starts_with('"');
    row.spans_columns = columns.count > 1 || columns.separator == '\n';
    // No moves are the start. But a title or a total has no entry either.
    const bool may_be_start = line.number > shape_.header_line && (!shape_.holds_boards || !input_.column.empty() ||
                                                                   std::ssize(row.entry) >= game_.notation().cells());
    if (!has_text(row.entry) && !may_be_start) row.fault = fmt::format("its column {} is empty.", columns.first + 1);
    // Among boards with labels, "4,0,1" is a list of moves. "4,1" could be either.
    if (may_split_moves && shape_.holds_boards && columns.first == 0 && has_text(row.entry) && row.entry.size() <= 3 &&
        !row.is_quoted && input_.column.empty()) {
        if (row.fields.size() == width)
            row.fault = "among boards, its columns may be moves or labels. Put the moves in quotes.";
        row.entry = trim(line.text);
        row.fields = {row.entry};
    }
    if (shape_.side_column && *shape_.side_column < row.fields.size() && has_text(row.fields[*shape_.side_column])) {
        row.to_move = side_in(row.fields[*shape_.side_column], input_.marks);
        if (!row.to_move) row.fault = fmt::format("{} names no side.", quote(row.fields[*shape_.side_column]));
    }
    return row;
}

std::vector<std::string> BatchFile::own_columns(const BatchRow& row) const {
    std::vector<std::string> columns = row.fields;
    columns.resize(shape_.names.size());
    for (std::size_t i = columns.size(); i < row.fields.size(); ++i) {
        if (has_text(row.fields[i])) columns.back() += shape_.columns.separator + row.fields[i];
    }
    return columns;
}

std::vector<std::pair<std::string, std::string>> BatchFile::other_columns(const BatchRow& row) const {
    std::vector<std::pair<std::string, std::string>> columns;
    for (std::size_t i = 0; i < row.fields.size(); ++i) {
        const bool is_entry = i >= shape_.columns.first && i < shape_.columns.end();
        if (!is_entry && (i < shape_.names.size() || has_text(row.fields[i])))
            columns.emplace_back(i < shape_.names.size() ? shape_.names[i] : std::to_string(i + 1), row.fields[i]);
    }
    return columns;
}

}  // namespace zermelo::detail
