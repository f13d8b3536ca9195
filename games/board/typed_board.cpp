#include "board/typed_board.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <set>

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

// What stands between the bars of a row. Empty if two cells share a field; dashes beside a stone only pad it.
std::vector<std::optional<Token>> fields_of(const Strip& row, Kind bar) {
    std::vector<std::optional<Token>> fields(1);
    for (const Token& token : row.tokens) {
        std::optional<Token>& field = fields.back();
        if (token.kind == bar) {
            fields.emplace_back();
        } else if (token.is_cell() && (!field || field->kind == Kind::dash)) {
            field = token;
        } else if (token.is_cell() && token.kind != Kind::dash) {
            return {};
        }
    }
    return fields;
}

// The three ways in which a row shows its free cells: by a mark, by an empty field, or by a space.
class Reader {
public:
    Reader(typed::Rows rows, std::span<const int> lengths) : sheet_(std::move(rows)), lengths_(lengths) {}

    std::vector<Cells> readings() const {
        if (std::optional<Cells> cells = by_marks()) return {*cells};
        for (const Kind bar : {Kind::bar, Kind::tab}) {
            if (has(bar)) return by_fields(bar);
        }
        return has(Kind::dot) || has(Kind::dash) ? std::vector<Cells>() : by_columns();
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

    // A frame or a column of labels adds an empty field before the cells, and a frame one after them.
    std::vector<Cells> by_fields(Kind bar) const {
        std::vector<Cells> readings;
        for (const auto& [before, after] : std::array<std::pair<int, int>, 4>{{{0, 0}, {1, 1}, {1, 0}, {0, 1}}}) {
            if (std::optional<Cells> cells = between(bar, before, after)) readings.push_back(*cells);
            if (!readings.empty() && (before == after || sheet_.has_labels)) break;
        }
        return readings;
    }

    std::optional<Cells> between(Kind bar, int before, int after) const {
        Cells cells;
        for (std::size_t i = 0; i < lengths_.size(); ++i) {
            std::vector<std::optional<Token>> fields = fields_of(sheet_.rows[i], bar);
            const std::size_t wanted = before + lengths_[i] + after;
            // Tabs at the end of a line may have been trimmed.
            if (bar == Kind::tab && !fields.empty() && fields.size() < wanted) fields.resize(wanted);
            if (bar == Kind::tab && before == 0 && sheet_.has_labels) return {};
            if (fields.size() != wanted || (before != 0 && fields.front()) || (after != 0 && fields.back())) return {};
            for (int cell = 0; cell < lengths_[i]; ++cell) cells.push_back(fields[before + cell].value_or(free_cell));
        }
        return cells;
    }

    // The cells begin at some column, and follow at some pitch. The labels above them or the rows' width may tell.
    std::vector<Cells> by_columns() const {
        constexpr int widest_pitch = 4;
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
            const std::size_t first = cells.size();
            cells.resize(first + lengths_[i], free_cell);
            for (const Token& token : sheet_.rows[i].tokens) {
                const int offset = token.column - indent;
                if (offset < 0 || pitch <= 0 || offset % pitch != 0 || offset / pitch >= lengths_[i]) return {};
                cells[first + offset / pitch] = token;
            }
        }
        return cells;
    }

    typed::Rows sheet_;
    std::span<const int> lengths_;
};

// Numbers stand either for all cells, as 1, -1 and 0, or for the free ones, as their own numbers.
std::string marks_of(const Cells& cells) {
    const auto is_signed = [](const Token& cell) { return cell.kind == Kind::number && typed::value_of(cell) <= 1; };
    const bool are_signs = std::ranges::all_of(cells, is_signed);
    const bool are_indices = typed::number_themselves(cells);
    std::string marks;
    for (const Token& cell : cells) {
        if (cell.kind == Kind::number && !are_signs && !are_indices) {
            const auto large = std::ranges::find_if(
                cells, [](const Token& other) { return other.kind == Kind::number && typed::value_of(other) > 1; });
            typed::refuse_mark(large != cells.end() ? large->text : cell.text);
        }
        const int sign = are_signs ? typed::value_of(cell) : 0;
        marks += cell.kind == Kind::x || sign > 0 ? 'X' : (cell.kind == Kind::o || sign < 0 ? 'O' : empty_mark);
    }
    return marks;
}

bool is_note(std::string_view word) {
    if (word.ends_with('*')) word.remove_suffix(1);
    return word == "?" || word == "D" ||
           ((word.starts_with('W') || word.starts_with('L')) &&
            (word.size() == 1 || detail::is_digits(word.substr(1))));
}

}  // namespace

std::string read_typed_board(std::string_view text, std::span<const int> lengths, std::string_view example) {
    typed::Rows rows = typed::rows_of(text, lengths, example);
    const std::array whole{std::accumulate(lengths.begin(), lengths.end(), 0)};
    const bool is_flat = rows.rows.size() == 1;
    const Reader reader(std::move(rows), is_flat ? whole : lengths);
    std::set<std::string> readings;
    for (const Cells& cells : reader.readings()) readings.insert(marks_of(cells));
    if (readings.empty()) reader.refuse();
    if (readings.size() > 1) {
        throw Error(
            "the position is ambiguous: its spaces or bars leave open which column a mark is in. Write . for "
            "each free cell.");
    }
    return *readings.begin();
}

std::optional<Player> stated_side(std::string_view text, std::optional<Player> claimed) {
    constexpr std::array<std::string_view, 9> phrases{" {} to move",   " {} to play",       " {}'s turn",
                                                      " {}’s turn",    " turn: {} ",        " to move: {} ",
                                                      " to play: {} ", " next player: {} ", " next: {} "};
    std::string words = ' ' + detail::lower_case(text) + ' ';
    std::ranges::replace_if(
        words, [](char byte) { return std::string_view("\t\r\n.,([])#").find(byte) != std::string_view::npos; }, ' ');
    for (const Player side : {Player::x, Player::o}) {
        const auto is_said = [&](std::string_view phrase) {
            return words.find(fmt::format(fmt::runtime(phrase), detail::lower_case(name(side)))) != std::string::npos;
        };
        if (std::ranges::none_of(phrases, is_said)) continue;
        if (claimed && claimed != side) {
            throw Error(fmt::format("the position says that {} is to move, not {}.", name(side), name(*claimed)));
        }
        claimed = side;
    }
    return claimed;
}

std::string without_notes(std::string_view text) {
    std::string plain(text);
    bool is_picture = false;
    for (const std::string_view word : detail::split(text, detail::white_space)) {
        if (!is_note(word)) continue;
        is_picture = is_picture || word.ends_with('*') || word == "?";
        const auto place = plain.begin() + (word.data() - text.data());
        *place = empty_mark;
        std::fill_n(place + 1, word.size() - 1, ' ');
    }
    return is_picture ? plain : std::string(text);
}

}  // namespace zermelo::games
