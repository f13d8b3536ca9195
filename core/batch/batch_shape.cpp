// Which separator a batch has, whether it has a header, and which of its columns hold the positions.
//
// Each candidate is tried on the first rows. The danger is that a label, a score or a row's number is often a legal
// move too, and that commas and spaces also stand between moves. docs/command-line.md has the rules.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "batch/fields.hpp"
#include "zermelo/detail/batch_file.hpp"
#include "zermelo/detail/notation.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::detail {
namespace {

using Fields = std::vector<std::string>;

constexpr std::string_view position_names =
    " position positions board boards state fen cells grid moves sequence opening entry ";
constexpr std::string_view label_names = " id index ply move label class target y result outcome winner score value ";
constexpr std::string_view side_names = " to_move side_to_move turn next_player current_player ";

bool is_among(std::string_view names, std::string_view name) {
    std::string word = lower_case(trim(name));
    std::ranges::replace(word, ' ', '_');
    return !word.empty() && names.find(' ' + word + ' ') != std::string_view::npos;
}

// Some columns, and what was found in them.
struct Trial : BatchShape {
    std::size_t rows = 0;        // that have an entry
    std::size_t read = 0;        // of those
    std::size_t understood = 0;  // read, or all but read
    std::size_t boards = 0;      // of those
    std::size_t most_moves = 0;
    std::size_t bytes = 0;
    bool is_numbers = true;
    std::vector<std::string> needed_options = {};  // the errors that name one

    bool is_likely() const { return understood != 0 && 2 * understood >= rows; }
    // It is no label.
    bool is_clear() const { return holds_boards || most_moves >= 3; }
    bool has_name_among(std::string_view known) const {
        return header_line != 0 && std::any_of(&names[first], &names[first] + count,
                                               [&](const std::string& name) { return is_among(known, name); });
    }
    std::string option() const {
        return fmt::format("--column {}{}", first + 1, count > 1 ? fmt::format("-{}", first + count) : "");
    }
};

// The sample, cut at one separator.
class Sample {
public:
    Sample(const Game& game, const std::vector<BatchLine>& sample, const PositionInput& input, std::size_t memory_cap,
           char separator)
        : game_(game), input_(input), memory_cap_(memory_cap), separator_(separator) {
        std::map<std::size_t, std::size_t> rows_by_width;
        for (const BatchLine& line : sample) {
            if (is_skipped(line.text)) {
                comment_ = {line.number, fields_of(trim(line.text.substr(line.text.find('#') + 1)), separator)};
                continue;
            }
            rows_.push_back({line.number, fields_of(line.text, separator)});
            has_quoted_entry_ = has_quoted_entry_ || line.text.starts_with('"');
            const std::size_t width = rows_.back().fields.size();
            ++rows_by_width[width];
            if (width_ < 2 || (width > 1 && rows_by_width[width] >= rows_by_width[width_])) width_ = width;
        }
        is_even_ = rows_by_width.size() == 1;
        is_mostly_even_ = 2 * rows_by_width[width_] > rows_.size();
    }

    bool has_columns() const { return width_ > 1 && (separator_ != ' ' || is_mostly_even_); }
    bool has_quoted_entries() const { return has_quoted_entry_ && is_even_; }
    bool is_mostly_even() const { return is_mostly_even_; }
    std::size_t width() const { return width_; }

    // Whether a column beside the candidate's has only words.
    bool has_labels(const Trial& chosen) const {
        const auto is_label = [](std::string_view text) { return looks_like_name(text) || is_among(" x o ", text); };
        for (std::size_t column = 0; column < width_ && is_even_; ++column) {
            if (column != chosen.first &&
                std::ranges::all_of(rows_, [&](const Row& row) { return is_label(row.fields[column]); }))
                return true;
        }
        return false;
    }

    // "3", "board", "2-10", "c1-c9" or "2-".
    std::optional<Trial> named(std::string_view text) const {
        if (const std::optional<Place> place = place_of(text)) return tried(place->column, 1, place->header);
        for (std::size_t dash = text.find('-'); dash != text.npos; dash = text.find('-', dash + 1)) {
            const std::optional<Place> first = place_of(text.substr(0, dash));
            const std::optional<Place> last =
                dash + 1 == text.size() ? Place{width_ - 1} : place_of(text.substr(dash + 1));
            if (first && last && first->column <= last->column)
                return tried(first->column, last->column + 1 - first->column, first->header);
        }
        return std::nullopt;
    }

    // A board may have a column for each cell, or for each part of its own text. Otherwise an entry has one column.
    std::vector<Trial> candidates() const {
        constexpr std::size_t most_places = 64;
        const std::size_t parts = split(game_.write_position(game_.start(std::nullopt)), {&separator_, 1}).size();
        std::vector<Trial> found;
        for (const std::size_t count : {static_cast<std::size_t>(game_.notation().cells()), parts, std::size_t{1}}) {
            for (std::size_t first = 0; count != 0 && first + count <= width_ && first < most_places; ++first) {
                Trial candidate = tried(first, count);
                const bool is_named = count == 1 && candidate.has_name_among(position_names);
                if (is_named || (candidate.is_likely() && (count == 1 || candidate.holds_boards)))
                    found.push_back(std::move(candidate));
            }
            if (!found.empty() || count == 1) break;
        }
        return found;
    }

    Trial tried(std::size_t first, std::size_t count, std::size_t header_line = 0) const {
        Trial candidate{{separator_, first, count, {}, header_line}};
        std::size_t last_names = 0;
        for (const Row& row : rows_) {
            if (row.line <= header_line || row.fields.size() < first + count) continue;
            const Trial before = candidate.understood == 0 ? candidate : Trial();
            try_entry(candidate.entry_in(row.fields), row.line, candidate);
            if (candidate.understood != 0 || header_line != 0 || !is_header(row.fields, first, count)) continue;
            if (last_names != 0 && row.fields[first].empty()) continue;
            candidate = before;
            last_names = row.line;
        }
        const bool has_comment_header = width_ > 1 && comment_.fields.size() == width_;
        if (header_line == 0)
            candidate.header_line = last_names != 0 ? last_names : has_comment_header ? comment_.line : 0;
        candidate.holds_boards = 2 * candidate.boards >= std::max<std::size_t>(candidate.understood, 1);
        name_columns(candidate);
        return candidate;
    }

private:
    struct Row {
        std::size_t line = 0;
        Fields fields = {};
    };

    struct Place {
        std::size_t column;
        std::size_t header = 0;
    };

    std::optional<Place> place_of(std::string_view name) const {
        if (is_digits(name)) {
            const std::size_t number = read_number(name, "--column", 1, 1'000'000);
            return number <= width_ ? std::optional(Place{number - 1}) : std::nullopt;
        }
        const auto is_it = [&](std::string_view field) { return lower_case(trim(field)) == lower_case(trim(name)); };
        for (std::size_t i = 0; i <= rows_.size() && !name.empty(); ++i) {
            const Row& row = i == 0 ? comment_ : rows_[i - 1];
            const auto found = std::ranges::find_if(row.fields, is_it);
            if (found == row.fields.end()) continue;
            if (std::ranges::count_if(row.fields, is_it) > 1)
                throw Error(fmt::format("several columns are named {}. Give --column a number.", quote(name)));
            return Place{static_cast<std::size_t>(found - row.fields.begin()), row.line};
        }
        return std::nullopt;
    }

    void try_entry(const std::string& entry, std::size_t line, Trial& candidate) const {
        const int cells = game_.notation().cells();
        // Spreadsheets pad their rows with empty columns.
        const bool is_blank = entry.find_first_not_of(" ,;") == std::string::npos;
        if (is_blank && (candidate.count == 1 ? std::ssize(entry) != cells || entry.empty() : candidate.first != 0))
            return;
        ++candidate.rows;
        bool is_board = looks_like_board(game_, entry);
        try {
            const GameRecord record = read_entry(game_, entry, input_, memory_cap_);
            is_board = record.moves.empty();
            candidate.most_moves = std::max(candidate.most_moves, record.moves.size());
            ++candidate.read;
        } catch (const OptionNeeded& error) {
            candidate.needed_options.push_back(fmt::format("line {}: {}", line, error.what()));
        } catch (const Error&) {
            if (!is_board) return;
        }
        ++candidate.understood;
        candidate.boards += is_board ? 1 : 0;
        candidate.bytes += entry.size();
        candidate.is_numbers = candidate.is_numbers && !is_board && is_integer(entry);
    }

    // It is asked only of a row whose entry cannot be read. The cells of a board cannot all differ.
    bool is_header(const Fields& fields, std::size_t first, std::size_t count) const {
        if (width_ == 1) return is_among(position_names, fields[0]);
        if (fields.size() != width_ && separator_ != '\t') return false;
        if (count > 1)
            return std::set(&fields[first], &fields[first] + count).size() == count &&
                   (count > 3 || looks_like_name(fields[first]));
        const auto is_data = [&](const std::string& field) {
            // A column may be named by its number.
            const bool is_own_number = fields.size() > 2 && field == std::to_string(&field - fields.data() + 1);
            return (is_integer(trim(field)) && !is_own_number) || looks_like_board(game_, field);
        };
        const bool is_short_name = fields[first].size() <= 2 && std::ranges::any_of(fields, looks_like_name) &&
                                   fields[first].find_first_of("0123456789") == std::string::npos;
        return (looks_like_name(fields[first]) || is_short_name) && std::ranges::none_of(fields, is_data);
    }

    void name_columns(Trial& candidate) const {
        const auto header = std::ranges::find(rows_, candidate.header_line, &Row::line);
        Fields given = candidate.header_line == 0 ? Fields() : header != rows_.end() ? header->fields : comment_.fields;
        given.resize(std::max({given.size(), width_, candidate.first + candidate.count}));
        if (separator_ == '\n' && candidate.header_line == 0) given = {"entry"};
        for (const std::string& field : given) {
            const std::string number = std::to_string(candidate.names.size() + 1);
            std::string name(trim(field).empty() ? number : trim(field));
            while (std::ranges::count(candidate.names, name) != 0) name += '_' + number;
            if (is_among(side_names, name) && candidate.holds_boards) candidate.side_column = candidate.names.size();
            candidate.names.push_back(name);
        }
    }

    const Game& game_;
    const PositionInput& input_;
    std::size_t memory_cap_;
    char separator_;
    Row comment_;
    std::vector<Row> rows_;
    std::size_t width_ = 1;  // the commonest
    bool is_even_ = true;
    bool is_mostly_even_ = true;
    bool has_quoted_entry_ = false;
};

// Keeps those for which `holds` is true, if there are any.
void prefer(std::vector<Trial>& candidates, const auto& holds) {
    if (std::ranges::any_of(candidates, holds)) std::erase_if(candidates, std::not_fn(holds));
}

// More than one is left if the choice is the user's.
std::vector<Trial> narrowed(std::vector<Trial> candidates) {
    if (std::ranges::any_of(candidates, &Trial::holds_boards))
        prefer(candidates, [](const Trial& one) { return !one.is_numbers; });
    prefer(candidates, [](const Trial& one) { return one.has_name_among(position_names); });
    prefer(candidates, [](const Trial& one) { return !one.has_name_among(label_names); });
    const Trial longest = std::ranges::max(candidates, {}, &Trial::bytes);
    prefer(candidates, [&](const Trial& one) {
        const bool is_leading = one.first == 0 && one.header_line == 0;
        return !one.is_numbers || one.is_clear() || is_leading || one.bytes == longest.bytes;
    });
    // A row of cells that is shifted into its label seldom makes a position.
    const std::size_t most_read = std::ranges::max(candidates, {}, &Trial::read).read;
    prefer(candidates,
           [&](const Trial& one) { return one.count > 1 ? one.read == most_read : one.read != 0 || one.holds_boards; });
    const Trial& front = candidates.front();
    if (candidates.size() == 1 || front.first != 0 || front.count != 1) return candidates;
    // The first column is the usual one, unless it may be the rows' numbers, or the first of a row of moves.
    const bool may_be_numbering =
        front.is_numbers && !front.is_clear() && front.bytes < longest.bytes && longest.most_moves > 1;
    const bool may_be_first_move = front.most_moves == 1 && candidates.size() > 2;
    const bool has_rival =
        std::any_of(candidates.begin() + 1, candidates.end(), [](const Trial& one) { return one.is_clear(); });
    if (front.separator == '\t' ? !may_be_numbering && !may_be_first_move : front.is_clear() && !has_rival)
        candidates.resize(1);
    return candidates;
}

// If it can be told from a list that has the separator between its moves or its cells.
std::optional<Trial> find_column(const Sample& table, const Trial& lines, char separator) {
    std::vector<Trial> candidates = table.candidates();
    if (candidates.empty()) return separator == '\t' ? std::optional(table.tried(0, 1)) : std::nullopt;
    candidates = narrowed(std::move(candidates));
    const Trial& chosen = candidates.front();
    const auto clear = std::ranges::count_if(candidates, [](const Trial& one) { return one.is_clear(); });
    const bool is_list_of_boards = lines.holds_boards && lines.read >= chosen.read && lines.read != 0;
    const bool is_table =
        separator == ' ' ? clear != 0 && !is_list_of_boards && (clear == 1 || !lines.is_likely()) &&
                               (table.width() <= 3 || chosen.holds_boards || chosen.header_line != 0)
                         : separator == '\t' || chosen.header_line != 0 ||
                               (clear != 0 && !is_list_of_boards && (chosen.holds_boards || table.is_mostly_even())) ||
                               table.has_quoted_entries() || table.has_labels(chosen);
    if (!is_table) return std::nullopt;
    if (candidates.size() == 1 &&
        (chosen.first == 0 || !chosen.is_numbers || chosen.is_clear() || chosen.has_name_among(position_names)))
        return chosen;
    if (candidates.size() == 1) return separator == '\t' ? std::optional(table.tried(0, 1)) : std::nullopt;
    std::vector<std::string> options;
    for (const Trial& one : candidates) options.push_back(one.option());
    if (chosen.count == 1)
        options.push_back(
            fmt::format("--column {}-{} for one list of moves", chosen.first + 1, candidates.back().first + 1));
    throw Error(fmt::format("several columns of the batch could hold the positions. Choose with {}.",
                            fmt::join(options, ", or ")));
}

std::optional<Trial> given_column(const Sample& table, const Trial& lines, char separator, std::string_view column) {
    const std::optional<Trial> chosen = table.named(column);
    if (!chosen || separator == '\t' || chosen->header_line != 0) return chosen;
    // "b2 a3" is one column.
    if (separator == ' ' && column == "1" &&
        (lines.holds_boards || (!chosen->is_clear() && lines.needed_options.empty())))
        return std::nullopt;
    return chosen;
}

// Programs may sort the columns c1 to c42 by their names, so that c10 follows c1.
void check_order_of_cells(const BatchShape& shape) {
    const auto parts_of = [&](std::size_t column) {
        const std::string& name = shape.names[column];
        const std::size_t digits = name.find_last_not_of("0123456789") + 1;
        return std::tuple(name.substr(0, digits), name.size(), name);
    };
    std::size_t misplaced = 0;
    for (std::size_t column = shape.first + 1; column < shape.first + shape.count; ++column) {
        if (std::get<0>(parts_of(column)) != std::get<0>(parts_of(shape.first))) return;
        if (misplaced == 0 && parts_of(column) < parts_of(column - 1)) misplaced = column;
    }
    if (misplaced == 0) return;
    throw Error(
        fmt::format("the batch's cells are out of order: the column {} follows {}. Sort the columns, or add --column "
                    "to take them as they stand.",
                    quote(shape.names[misplaced]), quote(shape.names[misplaced - 1])));
}

}  // namespace

std::string BatchShape::name_of(std::size_t column) const {
    return column < names.size() ? names[column] : std::to_string(column + 1);
}

// Spaces may be a board's free cells.
std::string BatchShape::entry_in(const std::vector<std::string>& fields) const {
    const std::string entry = fmt::to_string(
        fmt::join(&fields[first], &fields[first] + count, std::string{separator == '\t' ? ';' : separator}));
    const bool keeps_spaces = entry.find_first_not_of("XOxo \n") == std::string::npos ||
                              entry.size() > most_position_mebibytes << 20 || entry.find('\n') != std::string::npos;
    return keeps_spaces ? entry : std::string(trim(entry));
}

BatchShape shape_of(const Game& game, const std::vector<BatchLine>& sample, const PositionInput& input,
                    std::size_t memory_cap) {
    if (std::ranges::all_of(sample, is_skipped, &BatchLine::text)) return {};
    if (sample.front().text.starts_with("Piskvorky"))
        throw Error("a .psq file is the record of one game. Give it with --position-file.");
    const Sample whole(game, sample, input, memory_cap, '\n');
    const Trial lines = whole.tried(0, 1);
    std::optional<Trial> chosen;
    for (const char separator : {'\t', ',', ';', ' '}) {
        const Sample table(game, sample, input, memory_cap, separator);
        if (!table.has_columns() || input.column == "1-") continue;
        const std::optional<Trial> found = input.column.empty() ? find_column(table, lines, separator)
                                                                : given_column(table, lines, separator, input.column);
        // A column's own text may hold another separator.
        const auto merit = [](const Trial& one) {
            return std::tuple(one.is_likely(), one.header_line != 0, one.read, one.bytes);
        };
        if (found && (!chosen || (separator != ' ' && merit(*found) > merit(*chosen)) ||
                      (!chosen->is_likely() && found->is_likely())))
            chosen = found;
        if (chosen && separator == '\t' && table.is_mostly_even()) break;
    }
    if (!input.column.empty() && (!chosen || !chosen->is_likely())) {
        const std::optional<Trial> line = whole.named(input.column);
        if (line && (!chosen || line->is_likely())) chosen = line;
        if (!chosen)
            throw Error(fmt::format("the batch has no column {}. It begins with {}.", quote(input.column),
                                    quote(std::ranges::find_if_not(sample, is_skipped, &BatchLine::text)->text)));
    }
    Trial shape = chosen.value_or(lines);
    if (input.column.empty()) check_order_of_cells(shape);
    // The rows that can be read without the option would be misread.
    if (shape.needed_options.size() >= std::max<std::size_t>(2, shape.rows / 5))
        throw Error(shape.needed_options.front());
    const bool has_header =
        shape.header_line != 0 && !is_skipped(std::ranges::find(sample, shape.header_line, &BatchLine::number)->text);
    if (input.column.empty() &&
        (has_header || (chosen && (shape.separator != '\t' || shape.first != 0 || shape.count > 1)))) {
        shape.note = fmt::format("reading the batch as if with {}{}.", shape.option(),
                                 has_header ? fmt::format(", and line {} as its header", shape.header_line) : "");
    }
    return shape;
}

}  // namespace zermelo::detail
