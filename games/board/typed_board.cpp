#include "board/typed_board.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>

#include "board/typed_rows.hpp"
#include "marks.hpp"
#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo::games {
namespace {

using typed::Kind;
using typed::Strip;
using typed::Token;
using Cells = std::vector<Token>;  // of the whole board

constexpr Token free_cell{Kind::dot, "", 0};

// What stands between the bars of a row. Empty if two cells share a field; underscores only pad.
std::vector<std::optional<Token>> fields_of(const Strip& row, Kind bar) {
    std::vector<std::optional<Token>> fields(1);
    for (const Token& token : row.tokens) {
        std::optional<Token>& field = fields.back();
        if (token.kind == bar) {
            fields.emplace_back();
        } else if (token.is_cell() && (!field || field->text == "_")) {
            field = token;
        } else if (token.is_cell() && token.text != "_") {
            return {};
        }
    }
    return fields;
}

// The three ways in which a row shows its free cells: by a mark, by an empty field, or by a space.
class Reader {
public:
    Reader(const typed::Rows& rows, std::span<const int> lengths) : sheet_(rows), lengths_(lengths) {}

    std::vector<Cells> readings() const {
        if (std::optional<Cells> cells = by_marks()) return {*cells};
        const bool has_dots = has(Kind::dot) || has(Kind::dash);
        if (!has_dots && (has(Kind::x) || has(Kind::o)) && lengths_.size() > 1 &&
            std::ranges::all_of(sheet_.rows, may_have_collapsed)) {
            throw Error(
                "the position is ambiguous: the spaces inside its frame seem to have collapsed, as they do on a web "
                "page. Write . for each free cell.");
        }
        if (std::vector<Cells> framed = has_dots ? std::vector<Cells>() : in_frames(); !framed.empty()) return framed;
        if (has(Kind::bar)) return by_fields(Kind::bar);
        if (has(Kind::tab) && !std::ranges::any_of(sheet_.rows, is_spaced_out)) return by_fields(Kind::tab);
        return has_dots ? std::vector<Cells>() : by_columns();
    }

    [[noreturn]] void refuse() const {
        for (std::size_t i = 0; i < lengths_.size(); ++i) {
            const Strip& row = sheet_.rows[i];
            const std::vector<std::optional<Token>> fields = fields_of(row, Kind::bar);
            const auto marks = std::ranges::count_if(row.tokens, &Token::is_cell);
            const bool has_frame = fields.size() > 2 && !fields.front() && !fields.back();
            const auto cells = fields.size() > 1 ? std::ssize(fields) - (has_frame ? 2 : 0) : marks;
            if (cells == lengths_[i] || std::ssize(fields) == lengths_[i]) continue;
            throw Error(fmt::format("{} should have {} marks, not {}. Write . for each free cell.",
                                    lengths_.size() == 1 ? "the position" : fmt::format("row {}", i + 1), lengths_[i],
                                    cells));
        }
        throw Error("the cells of the rows do not line up. Write . for each free cell.");
    }

private:
    static constexpr int widest_pitch = 4;

    bool has(Kind kind) const {
        return std::ranges::any_of(
            sheet_.rows, [&](const Strip& row) { return std::ranges::count(row.tokens, kind, &Token::kind); });
    }

    std::optional<Cells> by_marks() const {
        Cells cells;
        for (std::size_t i = 0; i < lengths_.size(); ++i) {
            const std::vector<Token>& tokens = sheet_.rows[i].tokens;
            if (std::ranges::count_if(tokens, &Token::is_cell) != lengths_[i] || has_gap(sheet_.rows[i])) return {};
            std::ranges::copy_if(tokens, std::back_inserter(cells), &Token::is_cell);
        }
        return cells;
    }

    // Whether an empty field lies between two marks. A double bar is none.
    static bool has_gap(const Strip& row) {
        if (fields_of(row, Kind::bar).empty()) return false;
        const auto first = std::ranges::find_if(row.tokens, &Token::is_cell);
        const auto last = std::find_if(row.tokens.rbegin(), row.tokens.rend(), std::mem_fn(&Token::is_cell)).base();
        const auto encloses_gap = [](const Token& left, const Token& right) {
            return left.kind == Kind::bar && right.kind == Kind::bar &&
                   (left.text != "|" || right.column > left.column + 1);
        };
        return first < last && std::adjacent_find(first, last, encloses_gap) != last;
    }

    // Whether spaces move a mark away from the tab before it.
    static bool is_spaced_out(const Strip& row) {
        const auto are_apart = [](const Token& left, const Token& right) {
            return left.kind == Kind::tab && right.is_cell() && right.column > left.column + 1;
        };
        return std::ranges::adjacent_find(row.tokens, are_apart) != row.tokens.end();
    }

    // Whether it is a frame in which single spaces part all the tokens.
    static bool may_have_collapsed(const Strip& row) {
        const std::vector<Token>& tokens = row.tokens;
        const auto is_not_single = [](const Token& left, const Token& right) {
            return right.column != left.column + 2;
        };
        return std::ranges::count(tokens, Kind::bar, &Token::kind) == 2 && tokens.front().text == tokens.back().text &&
               tokens.front().kind == Kind::bar && tokens.front().text != "," && tokens.front().column <= 1 &&
               std::ranges::adjacent_find(tokens, is_not_single) == tokens.end();
    }

    // A frame may hold a whole row, or a block of it, with its cells in the middle at some pitch.
    std::vector<Cells> in_frames() const {
        const auto width_of = [](const Strip& row) {
            return row.tokens.empty() ? 0 : row.tokens.back().column - row.tokens.front().column;
        };
        std::vector<Cells> readings;
        for (std::size_t row = 1; row < lengths_.size(); ++row) {
            if (lengths_[row] == lengths_[0] && width_of(sheet_.rows[row]) != width_of(sheet_.rows[0])) return {};
        }
        for (int pitch = 1; pitch <= widest_pitch; ++pitch) {
            Cells cells;
            std::size_t row = 0;
            while (row < lengths_.size() && add_framed(sheet_.rows[row].tokens, lengths_[row], pitch, cells)) ++row;
            if (row == lengths_.size()) readings.push_back(cells);
        }
        return readings;
    }

    static bool add_framed(const std::vector<Token>& row, int length, int pitch, Cells& cells) {
        const auto blocks = static_cast<int>(std::ranges::count(row, Kind::bar, &Token::kind)) - 1;
        if (blocks < 1 || blocks >= length || length % blocks != 0) return false;
        if (row.front().kind != Kind::bar || row.back().kind != Kind::bar) return false;
        const int each = length / blocks;
        for (auto left = row.begin(); left + 1 != row.end();) {
            const auto right = std::ranges::find(left + 1, row.end(), Kind::bar, &Token::kind);
            const int margins = right->column - left->column - 2 - (each - 1) * pitch;
            if (margins < 0 || margins % 2 != 0) return false;
            if (!add_cells({left + 1, right}, each, left->column + 1 + margins / 2, pitch, cells)) return false;
            left = right;
        }
        return true;
    }

    // `count` cells, from the column `indent` on. False unless each mark stands on one.
    static bool add_cells(std::span<const Token> tokens, int count, int indent, int pitch, Cells& cells) {
        const std::size_t first = cells.size();
        cells.resize(first + count, free_cell);
        for (const Token& token : tokens) {
            const int offset = token.column - indent;
            if (token.kind == Kind::tab && offset < 0) continue;
            if (!token.is_cell() || offset < 0 || pitch <= 0 || offset % pitch != 0 || offset / pitch >= count)
                return false;
            cells[first + offset / pitch] = token;
        }
        return true;
    }

    // A frame or a column of labels adds an empty field before the cells, and a frame one after them.
    std::vector<Cells> by_fields(Kind bar) const {
        std::vector<Cells> readings;
        for (const auto& [before, after] : std::array<std::pair<int, int>, 4>{{{0, 0}, {1, 1}, {1, 0}, {0, 1}}}) {
            if (std::optional<Cells> cells = between(bar, before, after)) readings.push_back(*cells);
            if (!readings.empty() && (before == after || !sheet_.labels.empty())) break;
        }
        return readings;
    }

    std::optional<Cells> between(Kind bar, int before, int after) const {
        Cells cells;
        for (std::size_t i = 0; i < lengths_.size(); ++i) {
            std::vector<std::optional<Token>> fields = fields_of(sheet_.rows[i], bar);
            const std::size_t wanted = before + lengths_[i] + after;
            // Tabs at the end of a line may have been trimmed.
            if (bar == Kind::tab && lengths_.size() > 1 && !fields.empty() && fields.size() < wanted)
                fields.resize(wanted);
            if (bar == Kind::tab && before == 0 && have_labels_own_fields()) return {};
            if (fields.size() != wanted || (before != 0 && fields.front()) || (after != 0 && fields.back())) return {};
            for (int cell = 0; cell < lengths_[i]; ++cell) cells.push_back(fields[before + cell].value_or(free_cell));
        }
        return cells;
    }

    // Whether a tab follows each row's label at once.
    bool have_labels_own_fields() const {
        for (std::size_t i = 0; i < sheet_.labels.size(); ++i) {
            const Token& label = sheet_.labels[i];
            const std::vector<Token>& rest = sheet_.rows[i].tokens;
            if (!rest.empty() && rest[0].column > label.column + std::ssize(label.text)) return false;
        }
        return !sheet_.labels.empty();
    }

    // The cells begin at some column, and follow at some pitch. The labels above them or the rows' width may tell.
    std::vector<Cells> by_columns() const {
        constexpr int deepest_indent = 80;
        std::vector<std::pair<int, int>> grids;
        for (int pitch = 1; pitch <= widest_pitch; ++pitch) {
            for (int indent = 0; indent <= deepest_indent; ++indent) grids.emplace_back(indent, pitch);
        }
        bool is_exact = true;
        for (std::size_t i = 0; i < lengths_.size(); ++i) is_exact = is_exact && sheet_.rows[i].width == lengths_[i];
        if (!is_exact && (lengths_.size() == 1 || !std::ranges::all_of(sheet_.rows, &Strip::is_whole_line))) return {};
        if (is_exact) grids = {{0, 1}};
        if (sheet_.heading.size() > 1) {
            grids = {{sheet_.heading[0].column, sheet_.heading[1].column - sheet_.heading[0].column}};
        }
        std::vector<Cells> readings;
        for (const auto& [indent, pitch] : grids) {
            if (std::optional<Cells> cells = on_grid(indent, pitch)) readings.push_back(*cells);
        }
        return readings;
    }

    std::optional<Cells> on_grid(int indent, int pitch) const {
        Cells cells;
        for (std::size_t i = 0; i < lengths_.size(); ++i) {
            if (!add_cells(sheet_.rows[i].tokens, lengths_[i], indent, pitch, cells)) return {};
        }
        return cells;
    }

    const typed::Rows& sheet_;
    std::span<const int> lengths_;
};

// Numbers stand either for all cells, as 1, -1 and 0, or for the free ones, as their own numbers.
std::string marks_of(const Cells& cells) {
    const auto is_signed = [](const Token& cell) { return cell.kind == Kind::number && typed::value_of(cell) <= 1; };
    const auto is_stone_or_none = [&](const Token& cell) {
        return is_signed(cell) ? typed::value_of(cell) != 0
                               : cell.kind == Kind::dot && detail::lower_case(cell.text).starts_with('n');
    };
    const bool are_signs = std::ranges::all_of(cells, is_signed) || std::ranges::all_of(cells, is_stone_or_none);
    const bool are_indices = typed::number_themselves(cells);
    std::string marks;
    for (const Token& cell : cells) {
        if (cell.kind == Kind::number && !are_signs && !are_indices) {
            const auto large = std::ranges::find_if(
                cells, [](const Token& other) { return other.kind == Kind::number && typed::value_of(other) > 1; });
            typed::refuse_mark(large != cells.end() ? large->text : cell.text);
        }
        const int sign = are_signs && cell.kind == Kind::number ? typed::value_of(cell) : 0;
        marks += cell.kind == Kind::x || sign > 0 ? 'X' : (cell.kind == Kind::o || sign < 0 ? 'O' : empty_mark);
    }
    return marks;
}

TypedBoard read_page(std::string_view text, const typed::Page& page, std::span<const int> lengths,
                     std::string_view example) {
    const typed::Rows rows = typed::rows_of(text, page, lengths, example);
    const std::array whole{std::accumulate(lengths.begin(), lengths.end(), 0)};
    const Reader reader(rows, rows.rows.size() == 1 ? whole : lengths);
    const std::vector<Cells> readings = reader.readings();
    if (readings.empty()) reader.refuse();
    TypedBoard board{marks_of(readings[0])};
    if (std::ranges::any_of(readings, [&](const Cells& cells) { return marks_of(cells) != board.marks; })) {
        throw Error(
            "the position is ambiguous: its spaces or bars leave open which column a mark is in. Write . for "
            "each free cell.");
    }
    const auto number = std::ranges::find(readings[0], Kind::number, &Token::kind);
    board.numbers_cells_from_1 =
        typed::number_themselves(readings[0]) && typed::value_of(*number) > number - readings[0].begin();
    board.numbers_columns_from_0 = !rows.heading.empty() && rows.heading[0].text.starts_with('0');
    board.numbers_rows_downward = rows.labels.size() > 1 && detail::is_digits(rows.labels[0].text.substr(0, 1)) &&
                                  typed::value_of(rows.labels[0]) == 1;
    return board;
}

// The alphabets that need no option: other marks for a free cell, such as b, and the digits 1 and 2 for the stones.
std::vector<Alphabet> other_alphabets(std::string_view text, const Alphabet& given) {
    if (!given.free.empty()) return {};
    const std::string lower = detail::lower_case(text);
    const auto has = [&](std::string_view sign) { return lower.find(sign) != std::string::npos; };
    std::vector<Alphabet> alphabets;
    for (const std::string free : {"b", "e", "+", "empty", "blank", "0"}) {
        // 0 could be an O, and + the corner of a rule.
        const bool is_in_doubt = free == "0" ? given.x.empty() : free == "+" && (has("-+") || has("+-"));
        const bool is_stone = free == detail::lower_case(given.x) || free == detail::lower_case(given.o);
        if (has(free) && !is_in_doubt && !is_stone) alphabets.push_back({given.x, given.o, free});
    }
    if (given.x.empty() && has("0") && !has("-1")) alphabets.push_back({"1", "2", "0"});
    if (given.x.empty() && has("1") && !has("0.") && !(has("-1") && has("0"))) alphabets.push_back({"1", "2"});
    return alphabets;
}

std::ptrdiff_t count_tokens(const typed::Page& page, const auto& counts) {
    std::ptrdiff_t count = 0;
    for (const Strip& strip : page.strips) count += std::ranges::count_if(strip.tokens, counts);
    return count;
}

// Usually the only numbers that are marks are 1, -1 and 0.
bool is_mark(const Token& token) {
    if (token.kind != Kind::number) return token.is_cell();
    return token.text.size() <= 4 && !token.text.starts_with("00") && typed::value_of(token) <= 1;
}

}  // namespace

// The alphabet that finds the most marks gives the board, or the error. But what it finds may also be labels or rules.
TypedBoard read_typed_board(std::string_view text, const Alphabet& alphabet, std::span<const int> lengths,
                            std::string_view example) {
    const std::string bare = typed::without_tags(text);
    const typed::Page page = typed::page_of(bare, alphabet);
    const bool mixes_stones_and_numbers = std::ranges::any_of(page.strips, [](const Strip& strip) {
        return std::ranges::any_of(strip.tokens, &Token::is_stone) &&
               std::ranges::count(strip.tokens, Kind::number, &Token::kind) != 0;
    });
    std::optional<typed::Page> best;
    bool assumes_digits = false;
    for (const Alphabet& other : other_alphabets(bare, alphabet)) {
        if (other.x != alphabet.x && mixes_stones_and_numbers) continue;
        typed::Page found = typed::page_of(bare, other);
        if (count_tokens(found, is_mark) <= count_tokens(best ? *best : page, is_mark)) continue;
        best = std::move(found);
        assumes_digits = other.x != alphabet.x;
    }
    if (!best) return read_page(bare, page, lengths, example);
    const bool shows_free_cells = std::ranges::any_of(page.strips, [](const Strip& strip) {
        const auto is_free = [](const Token& token) { return token.kind == Kind::dot || token.kind == Kind::dash; };
        return std::ranges::any_of(strip.tokens, &Token::is_stone) && std::ranges::any_of(strip.tokens, is_free);
    });
    std::optional<TypedBoard> usual;
    try {
        usual = read_page(bare, page, lengths, example);
    } catch (const Error&) {
        usual.reset();
    }
    // It has not passed over a row if its rows show their free cells in the usual way, or if it has every stone.
    const auto stones = usual ? std::ssize(usual->marks) - std::ranges::count(usual->marks, empty_mark) : 0;
    if (usual && (shows_free_cells || stones == count_tokens(*best, &Token::is_stone))) return *usual;
    try {
        TypedBoard board = read_page(bare, *best, lengths, example);
        board.has_assumed_digits = assumes_digits;
        return board;
    } catch (const Error&) {
        if (usual && assumes_digits) return *usual;
        throw;
    }
}

}  // namespace zermelo::games
