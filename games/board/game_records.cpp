#include "board/game_records.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "board/typed_tokens.hpp"
#include "marks.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::games {
namespace {

// Gathers what a record says. Its columns and rows count from 0, from the top left.
class Recorder {
public:
    Recorder(const Board& board, std::optional<Player> claimed)
        : board_(board), marks_(board.cells, empty_mark), first_(claimed) {
        const std::optional<Rectangle> grid = rectangle_of(board);
        if (!grid) throw Error("this is the record of a game on a rectangle, which this board is not.");
        grid_ = *grid;
    }

    void check_size(std::string_view width, std::string_view height) const {
        if (width == std::to_string(grid_.width) && height == std::to_string(grid_.height)) return;
        throw Error(fmt::format("the record's board is {}, and the game's is {}x{}. Set w and h in --game.",
                                detail::quote(fmt::format("{}x{}", width, height)), grid_.width, grid_.height));
    }

    Cell cell_at(int column, int row, std::string_view written) const {
        if (std::min(column, row) >= 0 && column < grid_.width && row < grid_.height) return grid_.cell_at(row, column);
        throw Error(fmt::format("the record has {}, which is no cell of the board.", detail::quote(written)));
    }

    void set(Cell cell, char mark) {
        if (plies_ != 0) throw Error("the record adds or removes stones after its first move.");
        marks_[cell] = mark;
    }

    // Says whose turn it is now.
    void expect(Player side) {
        const Player first = plies_ % 2 == 0 ? side : opponent(side);
        if (first_.value_or(first) != first)
            throw Error(fmt::format("the record gives move {} to {}, but it is {}'s turn.", plies_ + 1, name(side),
                                    name(opponent(side))));
        first_ = first;
    }

    void play(Cell cell) { moves_ += (plies_++ == 0 ? "" : " ") + board_.cell_names[cell]; }

    Retyped finish() const { return {write_marks(board_, marks_), first_, moves_}; }

private:
    const Board& board_;
    Rectangle grid_{};
    Marks marks_;
    std::optional<Player> first_;
    std::string moves_;
    int plies_ = 0;
};

// "Piskvorky 15x15, 11:11, 0", then a line "column,row,milliseconds" from 1 for each move, and then the players' names.
void read_psq(std::string_view text, Recorder& record) {
    const std::vector<std::string_view> lines = detail::split(text, "\r\n");
    const std::vector<std::string_view> title = detail::split(lines[0], " x,");
    if (title.size() < 3) throw Error("the record's first line should give its size, as in Piskvorky 15x15.");
    record.check_size(title[1], title[2]);
    std::string_view end;  // the first line that is no move
    for (const std::string_view line : std::span(lines).subspan(1)) {
        std::vector<std::string_view> numbers = detail::split(line, ",");
        std::ranges::transform(numbers, numbers.begin(), detail::trim);
        const auto is_short_number = [](std::string_view number) {
            return detail::is_integer(number) && number.size() < 6;
        };
        if (numbers.size() < 2 || !is_short_number(numbers[0]) || !is_short_number(numbers[1])) {
            // A player's name has letters.
            const bool is_damaged =
                line.find_first_not_of("0123456789,;:. \t") == line.npos && !detail::is_digits(detail::trim(line));
            if (end.empty() && (is_damaged && !detail::trim(line).empty()))
                throw Error(fmt::format("the record's line {} is no move.", detail::quote(line)));
            if (end.empty()) end = detail::trim(line);
            continue;
        }
        if (!end.empty()) throw Error(fmt::format("the record has the line {} among its moves.", detail::quote(end)));
        record.play(
            record.cell_at(std::stoi(std::string(numbers[0])) - 1, std::stoi(std::string(numbers[1])) - 1, line));
    }
}

Cell cell_of_point(std::string_view point, std::string_view property, const Recorder& record) {
    return point.size() == 2 ? record.cell_at(point[0] - 'a', point[1] - 'a', property)
                             : record.cell_at(-1, -1, property);
}

// Fills the rectangle between two corners.
void set_points(std::string_view first, std::string_view last, char mark, std::string_view property, Recorder& record) {
    for (const std::string_view corner : {first, last}) cell_of_point(corner, property, record);
    if (first[0] > last[0] || first[1] > last[1]) cell_of_point("", property, record);
    for (char column = first[0]; column <= last[0]; ++column) {
        for (char row = first[1]; row <= last[1]; ++row)
            record.set(cell_of_point(std::string{column, row}, property, record), mark);
    }
}

void read_sgf_property(std::string_view name, std::string_view value, Recorder& record) {
    const std::string property = fmt::format("{}[{}]", name, value);
    // Of a size or a rectangle of points, which may also be written as one.
    const std::vector<std::string_view> ends = detail::split(value, ":");
    if (name == "GM" && value != "4")
        throw Error(fmt::format("the record is of the game {}, and five in a row is GM[4].", detail::quote(property)));
    if (name == "SZ") record.check_size(ends.front(), ends.back());
    if (name == "PL")
        record.expect(detail::choose(value, {"B", "W", "1", "2"}, "colour in PL") % 2 == 0 ? Player::x : Player::o);
    if ((name == "B" || name == "W") && value != "resign") {
        record.expect(name == "B" ? Player::x : Player::o);
        record.play(cell_of_point(value, property, record));
    }
    if (name == "AB") set_points(ends.front(), ends.back(), 'X', property, record);
    if (name == "AW") set_points(ends.front(), ends.back(), 'O', property, record);
    if (name == "AE") set_points(ends.front(), ends.back(), empty_mark, property, record);
}

// A backslash escapes a bracket.
std::size_t end_of_value(std::string_view text, std::size_t at) {
    while (at < text.size() && text[at] != ']') at += text[at] == '\\' ? 2 : 1;
    return at;
}

// The main line follows the first branch at each fork, so it ends at the first ")".
void read_sgf(std::string_view text, Recorder& record) {
    std::string name;
    bool is_main_line = true;
    bool has_value = false;
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char sign = text[at];
        if (sign == '(' && depth++ == 0 && !is_main_line)
            throw Error("the file has several games. Give one, or a batch with one on each line.");
        if (sign == ')') --depth;
        is_main_line = is_main_line && sign != ')';
        if (std::isupper(static_cast<unsigned char>(sign)) != 0)
            name = (std::exchange(has_value, false) ? "" : name.substr(0, 8)) + sign;
        if (sign == ';') name.clear();
        if (sign != '[') continue;
        const std::size_t first = at + 1;
        at = end_of_value(text, first);
        if (at >= text.size()) break;
        if (is_main_line && name.empty())
            throw Error("the SGF record has a value without a name in capitals, such as B or W.");
        if (is_main_line) read_sgf_property(name, detail::trim(text.substr(first, at - first)), record);
        has_value = true;
    }
    if (depth > 0) throw Error("the SGF record is cut short: it lacks a closing bracket.");
}

}  // namespace

std::optional<Retyped> read_game_record(const Board& board, std::string_view text, const PasteOptions& options) {
    const std::string visible = typed::without_tags(detail::without_invisibles(text));
    text = detail::trim(visible);
    // Prose may come first.
    if (const std::size_t start = text.find("\n(;"); start != text.npos && !text.starts_with('('))
        text.remove_prefix(start + 1);
    const bool is_sgf =
        text.starts_with('(') && detail::trim(text.substr(1)).starts_with(';') && text.find('[') != text.npos;
    if (!is_sgf && !text.starts_with("Piskvorky")) return std::nullopt;
    if (options.restyles_board()) throw Error("a game's record has no marks. Leave out --marks and --cell-order.");
    Recorder record(board, options.to_move);
    is_sgf ? read_sgf(text, record) : read_psq(text, record);
    return record.finish();
}

}  // namespace zermelo::games
