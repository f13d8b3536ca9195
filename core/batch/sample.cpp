#include "batch/sample.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "batch/fields.hpp"
#include "zermelo/detail/notation.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::detail {
namespace {

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
    std::string word = lower_case(trim(name));
    std::ranges::replace(word, ' ', '_');
    return std::ranges::count(names, word) != 0;
}

std::ptrdiff_t kinds_among(const std::vector<std::string>& fields) {
    return std::ssize(std::set(fields.begin(), fields.end()));
}

// As in "x" or "id".
bool is_short_word(std::string_view text) {
    return text.size() <= 2 && std::ranges::all_of(text, [](unsigned char byte) { return std::isalpha(byte) != 0; });
}

}  // namespace

bool is_position_name(std::string_view name) {
    return is_one_of(name, {"position", "positions", "board", "boards", "state", "fen", "cells", "grid", "moves",
                            "sequence", "opening", "entry"});
}

bool is_label_name(std::string_view name) {
    return is_one_of(name, {"id", "index", "ply", "move", "label", "class", "target", "y", "result", "outcome",
                            "winner", "score", "value"});
}

bool is_side_name(std::string_view name) {
    return is_one_of(name, {"to_move", "side_to_move", "turn", "next_player", "current_player"});
}

Sample::Sample(const Game& game, std::span<const BatchLine> lines, PositionInput input, std::size_t memory_cap,
               char separator)
    : game_(game), input_(std::move(input)), memory_cap_(memory_cap), separator_(separator) {
    input_.is_one_column = true;
    Row comment;
    for (const BatchLine& line : lines) {
        if (!is_skipped(line.text)) {
            rows_.push_back({line.number, fields_of(line.text, separator)});
            begins_with_quote_ = begins_with_quote_ || line.text.starts_with('"');
        } else if (rows_.empty() && line.text.starts_with('#')) {
            comment = {line.number, fields_of(trim(line.text.substr(1)), separator)};
        }
    }
    take_header();
    measure_width();
    if (header_.line == 0 && width_ > 1 && comment.fields.size() == width_ && separator != ' ') {
        header_ = comment;
        comment_line_ = comment.line;
    }
}

// A title or a second header may come first.
void Sample::take_header() {
    constexpr std::size_t most_leading_rows = 4;
    std::size_t leading = 0;
    for (std::size_t i = 0; i < std::min(rows_.size(), most_leading_rows); ++i) {
        const bool is_unnamed = header_.line != 0 && rows_[i].fields.front().empty() && !header_.fields.front().empty();
        if (!is_unnamed && is_header(rows_[i], i + 1 < rows_.size() ? rows_[i + 1] : Row())) {
            header_ = rows_[i];
            leading = i + 1;
        } else if (std::ranges::any_of(rows_[i].fields, [&](const std::string& field) {
                       return !field.empty() && (!looks_like_name(field) || is_entry(field));
                   })) {
            break;
        }
    }
    rows_.erase(rows_.begin(), rows_.begin() + static_cast<std::ptrdiff_t>(leading));
}

void Sample::measure_width() {
    std::map<std::size_t, std::size_t> rows_by_width;
    for (const Row& row : rows_) {
        const std::size_t width = row.fields.size();
        ++rows_by_width[width];
        if (width > 1 && (width_ == 1 || rows_by_width[width] >= rows_by_width[width_])) width_ = width;
    }
    if (header_.line != 0 && separator_ != '\t') width_ = header_.fields.size();
    full_rows_ = rows_by_width[width_];
}

bool Sample::is_header(const Row& row, const Row& next) const {
    const std::vector<std::string>& fields = row.fields;
    const bool is_named_by_user = !is_digits(input_.column) && !input_.column.empty() &&
                                  std::ranges::count(fields, lower_case(input_.column), [](const std::string& field) {
                                      return lower_case(trim(field));
                                  }) != 0;
    if (is_named_by_user) return true;
    if (fields.size() == 1) return next.fields.size() <= 1 && is_position_name(fields[0]);
    const bool has_next_width = next.fields.size() == fields.size();
    if (separator_ == ' ' && !has_next_width) return false;
    // A column for each cell, by any names. The cells of a board have only three marks.
    const int cells = game_.notation().cells();
    const bool has_cells = cells > 3 && std::ssize(fields) >= cells && has_next_width;
    if (has_cells && kinds_among(fields) == std::ssize(fields) &&
        kinds_among(next.fields) <= 3 + std::ssize(fields) - cells)
        return true;
    return holds_names(fields, next);
}

// Whether they are words or the columns' numbers, and unlike the fields below them.
bool Sample::holds_names(const std::vector<std::string>& fields, const Row& next) const {
    const bool has_next_width = next.fields.size() == fields.size();
    // Programs name a column by its number, from 0 or from 1.
    const std::size_t unnamed = fields[0].empty() ? 1 : 0;
    const auto is_own_number = [&](std::size_t i) {
        return fields[i] == std::to_string(i + 1) || fields[i] == std::to_string(i - unnamed);
    };
    std::size_t names = 0;
    for (std::size_t i = 0; i < fields.size(); ++i) {
        const std::string_view below = i < next.fields.size() ? next.fields[i] : std::string_view();
        if (looks_like_name(fields[i]) && !looks_like_board(game_, fields[i]) && !is_entry(fields[i])) {
            ++names;
        } else if (!is_own_number(i) && !fields[i].empty() &&
                   !(is_short_word(trim(fields[i])) && (below.empty() || !is_short_word(trim(below))))) {
            return false;
        }
    }
    const auto is_long_entry = [&](const std::string& field) { return field.size() > 3 && is_entry(field); };
    // "1,draw" may be a move and its label.
    const bool has_numbers = std::ranges::any_of(fields, is_digits);
    return has_numbers && names < 2
               ? has_next_width && std::ranges::any_of(next.fields, is_long_entry) && (names == 0 || fields.size() > 2)
               : names != 0 || (has_next_width && std::ranges::any_of(next.fields, is_long_entry));
}

bool Sample::is_entry(const std::string& field) const try {
    read_entry(game_, field, input_, memory_cap_);
    return true;
} catch (const Error&) {
    return false;
}

std::string_view Sample::name_of(std::size_t column) const {
    return column < header_.fields.size() ? trim(header_.fields[column]) : "";
}

Evidence Sample::evaluate(std::size_t first, std::size_t count) const {
    Evidence found{{separator_, first, count}};
    PositionInput input = input_;
    input.is_only_moves = count > 1 || separator_ == '\n';
    std::string last;
    for (const Row& row : rows_) {
        if (row.fields.size() < first + count) continue;
        const std::string entry = found.columns.entry_in(row.fields);
        // Spreadsheets pad their rows with empty columns, but spaces may be a board.
        const bool is_blank = entry.find_first_not_of(" ,;") == std::string::npos;
        if (is_blank && (count == 1 ? entry.empty() || std::ssize(entry) != game_.notation().cells() : first != 0))
            continue;
        const bool is_number = is_digits(entry) && entry.size() < 10;
        found.counts_up = found.counts_up && is_number && (last.empty() || std::stoi(entry) == std::stoi(last) + 1);
        last = is_number ? entry : "";
        add_entry(entry, row.line, input, found);
    }
    found.counts_up = found.counts_up && found.rows > 1;
    return found;
}

void Sample::add_entry(const std::string& entry, std::size_t line, const PositionInput& input, Evidence& found) const {
    ++found.rows;
    bool is_board = looks_like_board(game_, entry);
    try {
        const GameRecord record = read_entry(game_, entry, input, memory_cap_);
        is_board = record.moves.empty();
        found.most_moves = std::max(found.most_moves, record.moves.size());
        ++found.parsed_rows;
    } catch (const OptionNeeded& error) {
        found.needed_options.push_back(fmt::format("line {}: {}", line, error.what()));
    } catch (const Error&) {
        if (!is_board) return;
    }
    ++found.recognised_rows;
    found.boards += is_board ? 1 : 0;
    found.bytes += entry.size();
    found.is_numbers = found.is_numbers && !is_board && is_integer(entry);
    found.has_blank_cells =
        found.has_blank_cells || (is_board && entry.find_first_not_of("XOxo ,;") == std::string::npos);
}

bool Sample::holds_only(std::size_t column, const std::function<bool(std::string_view)>& test) const {
    return std::ranges::all_of(
        rows_, [&](const Row& row) { return column < row.fields.size() && test(trim(row.fields[column])); });
}

}  // namespace zermelo::detail
