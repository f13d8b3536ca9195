// Which separator a batch has, and which of its columns hold the positions.
//
// Each candidate is tried on the first rows. The danger is that a label, a score or a row's number is often a legal
// move too, and that commas and spaces also stand between moves. docs/command-line.md has the rules.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <set>

#include "batch/fields.hpp"
#include "batch/sample.hpp"
#include "zermelo/detail/notation.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::detail {
namespace {

using Candidates = std::vector<Evidence>;

// Beyond these, a column is read only if it is asked for.
constexpr std::size_t most_columns_tried = 64;

std::string option_for(const Columns& columns) {
    return fmt::format("--column {}{}", columns.first + 1, columns.count > 1 ? fmt::format("-{}", columns.end()) : "");
}

// "c" for "c12".
std::string_view stem_of(std::string_view name) { return name.substr(0, name.find_last_not_of("0123456789") + 1); }

// Keeps those for which `holds` is true, if there are any.
void prefer(Candidates& candidates, const auto& holds) {
    if (std::ranges::any_of(candidates, holds)) std::erase_if(candidates, std::not_fn(holds));
}

// Chooses the columns of a sample, beside what its whole lines hold.
class ColumnFinder {
public:
    ColumnFinder(const Game& game, const Sample& sample, const Evidence& whole_line)
        : game_(game), sample_(sample), whole_line_(whole_line) {}

    // Nothing if the separator only stands between moves or cells. Throws Error if the choice is the user's.
    std::optional<Evidence> guess() const {
        const Candidates left = narrowed(candidates());
        if (left.empty() || !separates_columns(left)) return std::nullopt;
        const Evidence& chosen = left.front();
        const std::size_t last_move = last_column_of_moves(chosen);
        if (left.size() == 1 && last_move == chosen.columns.first) {
            // The true column may have a fault, which must not be hidden by a label that happens to be a move.
            const bool may_be_label = !chosen.cannot_be_label() && (chosen.is_numbers || chosen.most_moves < 2);
            return chosen.columns.first != 0 && may_be_label && !is_named(chosen, is_position_name)
                       ? std::nullopt
                       : std::optional(chosen);
        }
        std::vector<std::string> options;
        for (const Evidence& one : left) options.push_back(option_for(one.columns));
        const std::size_t last = std::max(last_move, left.back().columns.first);
        if (chosen.columns.count == 1)
            options.push_back(fmt::format("--column {}-{} for one list of moves", chosen.columns.first + 1, last + 1));
        throw Error(fmt::format("several columns of the batch could hold the positions. Choose with {}.",
                                fmt::join(options, ", or ")));
    }

    // "3", "board", "2-10", "c1-c9" or "2-".
    std::optional<Evidence> find_range(std::string_view text) const {
        if (const std::optional<std::size_t> column = column_named(text)) {
            const Evidence found = sample_.evaluate(*column, 1);
            return sample_.separator() == ' ' && *column == 0 && is_one_column_with_spaces(found)
                       ? std::nullopt
                       : std::optional(found);
        }
        for (std::size_t dash = text.find('-'); dash != text.npos; dash = text.find('-', dash + 1)) {
            const std::optional<std::size_t> first = column_named(text.substr(0, dash));
            const std::optional<std::size_t> last =
                dash + 1 == text.size() ? sample_.width() - 1 : column_named(text.substr(dash + 1));
            if (first && last && *first <= *last) return sample_.evaluate(*first, *last + 1 - *first);
        }
        return std::nullopt;
    }

private:
    bool is_named(const Evidence& one, bool (*is_known)(std::string_view)) const {
        for (std::size_t column = one.columns.first; column < one.columns.end(); ++column) {
            if (is_known(sample_.name_of(column))) return true;
        }
        return false;
    }

    std::optional<std::size_t> column_named(std::string_view name) const {
        if (is_digits(name)) {
            const std::size_t number = read_number(name, "--column", 1, 1'000'000);
            return number <= sample_.width() ? std::optional(number - 1) : std::nullopt;
        }
        std::optional<std::size_t> found;
        for (std::size_t column = 0; column < sample_.width() && !name.empty(); ++column) {
            if (lower_case(sample_.name_of(column)) != lower_case(trim(name))) continue;
            if (found) throw Error(fmt::format("several columns are named {}. Give --column a number.", quote(name)));
            found = column;
        }
        return found;
    }

    // "b2 a3" is one column, and "4 1" in each row is two.
    bool is_one_column_with_spaces(const Evidence& first) const {
        if (sample_.has_header_row() || first.cannot_be_label())
            return whole_line_.holds_boards() && !first.holds_boards();
        const bool is_move_and_score = sample_.width() == 2 && sample_.holds_only(1, is_integer);
        return !is_move_and_score &&
               (whole_line_.needed_options.empty() || whole_line_.holds_boards() || !sample_.is_rectangular());
    }

    // There may be a column for each move, as MOVE1, MOVE2 and so on. A board may have one for each cell, or for each
    // part of its own text. Otherwise an entry has one column.
    Candidates candidates() const {
        const std::size_t width = sample_.width();
        const char separator = sample_.separator();
        const auto is_move = [&](std::size_t column) {
            const std::string_view name = sample_.name_of(column);
            return stem_of(name) != name && lower_case(stem_of(name)).starts_with("move");
        };
        for (std::size_t first = 0, end = 0; first < std::min(width, most_columns_tried); first = end + 1) {
            for (end = first; end < width && is_move(end);) ++end;
            if (end > first + 1) return {sample_.evaluate(first, end - first)};
        }
        const std::size_t parts = split(game_.write_position(game_.start(std::nullopt)), {&separator, 1}).size();
        Candidates found;
        for (const std::size_t count : {static_cast<std::size_t>(game_.notation().cells()), parts, std::size_t{1}}) {
            const std::size_t places = separator == ' ' && !sample_.has_header_row() ? 3 : most_columns_tried;
            for (std::size_t first = 0; count != 0 && first + count <= width && first < places; ++first) {
                const Evidence one = sample_.evaluate(first, count);
                if (count == 1 ? one.is_mostly_readable() || is_named(one, is_position_name)
                               : one.is_mostly_readable() && one.holds_boards())
                    found.push_back(one);
            }
            if (!found.empty() || count == 1) break;
        }
        return found;
    }

    // More than one is left if the choice is the user's.
    Candidates narrowed(Candidates candidates) const {
        if (candidates.empty()) return candidates;
        if (std::ranges::any_of(candidates, &Evidence::holds_boards))
            prefer(candidates, [](const Evidence& one) { return !one.is_numbers; });
        prefer(candidates, [&](const Evidence& one) { return is_named(one, is_position_name); });
        prefer(candidates, [&](const Evidence& one) { return !is_named(one, is_label_name); });
        const Evidence longest = std::ranges::max(candidates, {}, &Evidence::bytes);
        prefer(candidates, [&](const Evidence& one) {
            const bool is_leading = one.columns.first == 0 && !sample_.has_header_row();
            return !one.is_numbers || one.cannot_be_label() || is_leading || one.bytes == longest.bytes;
        });
        // A row of cells that is shifted into its label seldom makes a position.
        const std::size_t most_parsed = std::ranges::max(candidates, {}, &Evidence::parsed_rows).parsed_rows;
        prefer(candidates, [&](const Evidence& one) {
            return one.columns.count > 1 ? one.parsed_rows == most_parsed : one.parsed_rows != 0 || one.holds_boards();
        });
        if (is_usual_choice(candidates, longest)) candidates.resize(1);
        return candidates;
    }

    // The first column wins in a file with tabs, unless it may be the rows' numbers. Elsewhere it must have no rival.
    bool is_usual_choice(const Candidates& candidates, const Evidence& longest) const {
        const Evidence& front = candidates.front();
        if (front.columns.first != 0 || front.columns.count != 1) return false;
        const bool may_be_numbering = front.is_numbers && (front.counts_up || !front.cannot_be_label()) &&
                                      front.bytes < longest.bytes && longest.most_moves > 1;
        if (sample_.separator() == '\t') return !may_be_numbering;
        return front.cannot_be_label() && std::ranges::count_if(candidates, &Evidence::cannot_be_label) == 1;
    }

    // If a column of single moves may be the first of several, the last of them. With tabs, a second is a score.
    std::size_t last_column_of_moves(const Evidence& chosen) const {
        const std::size_t first = chosen.columns.first;
        if (chosen.most_moves != 1 || chosen.holds_boards() || is_named(chosen, is_position_name)) return first;
        std::size_t last = first;
        while (last + 1 < std::min(sample_.width(), most_columns_tried) && !is_label_name(sample_.name_of(last + 1)) &&
               sample_.evaluate(last + 1, 1).most_moves == 1)
            ++last;
        return sample_.separator() == '\t' && last == first + 1 ? first : last;
    }

    bool separates_columns(const Candidates& left) const {
        const Evidence& chosen = left.front();
        if (sample_.separator() == '\t' ||
            (sample_.header_line() != 0 && (sample_.separator() != ' ' || chosen.cannot_be_label())))
            return true;
        // "XO. .X. O.." and "X,O,,,X,,O,," are one board.
        if (whole_line_.holds_boards() && whole_line_.parsed_rows >= std::max<std::size_t>(chosen.parsed_rows, 1))
            return false;
        if (chosen.holds_boards()) return true;
        const auto long_columns = std::ranges::count_if(left, &Evidence::cannot_be_label);
        // "4453 2" has a label, but "4453 1212" is eight moves.
        if (sample_.separator() == ' ')
            return long_columns == 1 || (long_columns > 1 && (chosen.counts_up || !whole_line_.is_mostly_readable()));
        if (long_columns != 0 && sample_.is_mostly_rectangular()) return true;
        // As in "4,draw", or after a quoted entry.
        const auto is_word = [](std::string_view text) {
            return (looks_like_name(text) && text.find_first_of("0123456789") == text.npos) || text == "X" ||
                   text == "O";
        };
        for (std::size_t column = 0; column < std::min(sample_.width(), most_columns_tried); ++column) {
            if (column != chosen.columns.first && sample_.holds_only(column, is_word)) return true;
        }
        return sample_.is_rectangular() && sample_.begins_with_quote();
    }

    const Game& game_;
    const Sample& sample_;
    const Evidence& whole_line_;
};

// Programs may sort the columns c1 to c42 by their names, so that c10 follows c1.
void check_order_of_cells(const BatchShape& shape) {
    const std::span names(&shape.names[shape.columns.first], shape.columns.count);
    if (!std::ranges::all_of(names, [&](std::string_view name) { return stem_of(name) == stem_of(names[0]); })) return;
    const auto misplaced =
        std::ranges::is_sorted_until(names, {}, [](std::string_view name) { return std::pair(name.size(), name); });
    if (misplaced == names.end()) return;
    throw Error(
        fmt::format("the batch's cells are out of order: the column {} follows {}. Sort the columns, or add --column "
                    "to take them as they stand.",
                    quote(*misplaced), quote(misplaced[-1])));
}

BatchShape shape_from(const Sample& sample, const Evidence& chosen, const PositionInput& input) {
    BatchShape shape{chosen.columns,        {}, sample.header_line(), std::nullopt, chosen.holds_boards(),
                     chosen.has_blank_cells};
    std::set<std::string> taken;
    for (std::size_t column = 0; column < sample.width(); ++column) {
        const std::string number = std::to_string(column + 1);
        std::string name(!sample.name_of(column).empty() ? sample.name_of(column)
                         : sample.width() == 1           ? "entry"
                                                         : std::string_view(number));
        while (!taken.insert(name).second) name += '_' + number;
        shape.names.push_back(name);
        if (!shape.holds_boards || !is_side_name(name)) continue;
        if (sample.holds_only(column,
                              [&](std::string_view text) { return text.empty() || side_in(text, input.marks); })) {
            shape.side_column = column;
        } else {
            shape.note = fmt::format(" The column {} names no sides, so the stones say who moves.", quote(name));
        }
    }
    if (!input.column.empty()) return shape;
    check_order_of_cells(shape);
    const Columns& columns = shape.columns;
    if (sample.has_header_row() || columns.separator != '\t' || columns.first != 0 || columns.count > 1) {
        shape.note = fmt::format(
            "reading the batch as if with {}{}.{}", option_for(columns),
            sample.has_header_row() ? fmt::format(", and line {} as its header", shape.header_line) : "", shape.note);
    }
    return shape;
}

struct Reading {
    const Sample* sample;
    Evidence evidence;

    // A column's own text may hold another separator.
    auto merit() const {
        return std::tuple(evidence.is_mostly_readable(), sample->separator() != ' ', sample->has_header_row(),
                          evidence.parsed_rows, evidence.bytes);
    }
};

// Nothing if no separator parts columns, or none gives the `column`. The first sample is cut at tabs.
std::optional<Reading> best_reading(const Game& game, const std::deque<Sample>& samples, const Evidence& whole_line,
                                    const std::string& column) {
    std::optional<Reading> best;
    for (const Sample& sample : samples) {
        const bool may_be_ragged = sample.separator() != ' ' || !column.empty();
        if (sample.width() == 1 || !(may_be_ragged || sample.is_mostly_rectangular())) continue;
        const ColumnFinder finder(game, sample, whole_line);
        const std::optional<Evidence> found = column.empty() ? finder.guess() : finder.find_range(column);
        if (found && (!best || Reading{&sample, *found}.merit() > best->merit())) best = {&sample, *found};
    }
    const Sample& tabbed = samples.front();
    const bool may_be_whole_line =
        !column.empty() && tabbed.width() == 1 && ColumnFinder(game, tabbed, whole_line).find_range(column);
    if (may_be_whole_line && (!best || (!best->evidence.is_mostly_readable() && whole_line.is_mostly_readable())))
        return Reading{&tabbed, whole_line};
    return best;
}

}  // namespace

BatchShape shape_of(const Game& game, const std::vector<BatchLine>& lines, const PositionInput& input,
                    std::size_t memory_cap) {
    const auto first_row = std::ranges::find_if_not(lines, is_skipped, &BatchLine::text);
    if (first_row == lines.end()) return {};
    if (first_row->text.starts_with("Piskvorky"))
        throw Error("a .psq file is the record of one game. Give it with --position-file.");

    // A plain list may yet have a label after a tab.
    std::deque<Sample> samples;
    const Sample& tabbed = samples.emplace_back(game, lines, input, memory_cap, input.column == "1-" ? '\n' : '\t');
    if (input.column != "1-" && (tabbed.width() == 1 || !tabbed.is_mostly_rectangular())) {
        for (const char separator : {',', ';', ' '}) samples.emplace_back(game, lines, input, memory_cap, separator);
    }
    const Evidence whole_line = tabbed.evaluate(0, 1);
    const std::optional<Reading> best = best_reading(game, samples, whole_line, input.column);
    if (!input.column.empty() && !best)
        throw Error(
            fmt::format("the batch has no column {}. It begins with {}.", quote(input.column), quote(first_row->text)));
    const auto [sample, evidence] = best.value_or(Reading{&tabbed, whole_line});
    // The rows that can be read without the option would be misread.
    if (evidence.needed_options.size() >= std::max<std::size_t>(2, evidence.rows / 5))
        throw Error(evidence.needed_options.front());
    return shape_from(*sample, evidence, input);
}

}  // namespace zermelo::detail
