#include <fmt/format.h>
#include <fmt/ranges.h>

#include <functional>

#include "marks.hpp"
#include "ultimate/ultimate_legality.hpp"
#include "ultimate/ultimate_spelling.hpp"
#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo::games {
namespace {

char cell_mark(SmallBoard small, int cell) {
    const std::optional<Player> stone = small.stone(cell);
    return stone ? mark_of(*stone) : empty_mark;
}

char board_mark(const UltimateState& state, int board) {
    const std::optional<Player> owner = state.boards[board].owner();
    if (state.target == board) return !owner ? '@' : "xo"[index(*owner)];
    if (owner) return mark_of(*owner);
    return contains(state.open(), board) ? empty_mark : '#';
}

Player read_side(std::string_view text, std::optional<Player> claimed) {
    const auto side = static_cast<Player>(detail::choose(detail::trim(text), {"X", "O"}, "side to move"));
    if (claimed && claimed != side) {
        throw Error(fmt::format("the position says that {} is to move, not {}.", name(side), name(*claimed)));
    }
    return side;
}

SmallBoard read_small_board(std::string_view cells, char mark) {
    SmallBoard small;
    for (int cell = 0; cell < 9; ++cell) {
        if (cells[cell] != empty_mark) small = small.with_stone(cell, cells[cell] == 'X' ? Player::x : Player::o);
    }
    if (mark == 'X' || mark == 'x') return small.with_owner(Player::x);
    if (mark == 'O' || mark == 'o') return small.with_owner(Player::o);
    return small;
}

// Takes the board to play from `marks`, and checks the others against the stones.
void read_target(UltimateState& state, std::string_view marks, bool is_over) {
    for (int board = 0; board < 9; ++board) {
        const char mark = marks[board];
        if (mark == '@' || mark == 'x' || mark == 'o') {
            if (state.target != UltimateBoard::anywhere) refuse_position("two boards are marked as the one to play");
            if (!contains(state.open(), board)) {
                refuse_position(
                    fmt::format("board {} is closed, but {} marks it as the one to play", letter_of(board), mark));
            }
            state.target = static_cast<std::uint8_t>(board);
        } else if (mark != board_mark(state, board)) {
            refuse_position(fmt::format("board {} is marked {}, but its cells make it {}", letter_of(board), mark,
                                        board_mark(state, board)));
        }
    }
    if (is_over) state.target = UltimateBoard::anywhere;
}

// The 9×9 grid in frames. Each frame's top bears the board's `title`, three characters wide.
std::string draw_frames(const std::function<std::string(int)>& title, const std::function<std::string(Move)>& label) {
    const std::size_t inside = 3 * (label(0).size() + 1) + 1;
    std::string text;
    for (int row = 0; row < 9; ++row) {
        if (row % 3 == 0) {
            text += "  ";
            for (int board = row; board < row + 3; ++board)
                text += fmt::format("+{:-<{}}", "- " + title(board) + " ", inside);
            text += "+\n";
        }
        text += ' ';
        for (int column = 0; column < 9; ++column) {
            text += column % 3 == 0 ? " | " : " ";
            text += label(move_at(row, column));
        }
        text += " |\n";
    }
    return text + fmt::format("  +{0:-<{1}}+{0:-<{1}}+{0:-<{1}}+\n", "", inside);
}

}  // namespace

std::string UltimateRules::write_move(Move move) const { return {letter_of(board_of(move)), letter_of(cell_of(move))}; }

Move UltimateRules::read_move(const State& state, std::string_view text) const {
    const Move wanted = spelled_move(text);
    const std::string letters = write_move(wanted);
    const int board = board_of(wanted);
    const int cell = cell_of(wanted);
    std::string fault;
    if (!contains(state.open(), board)) {
        fault = fmt::format("board {} is closed", letters[0]);
    } else if (!contains(state.playable_boards(), board)) {
        fault = fmt::format("{} must play in board {}", name(state.mover), letter_of(state.target));
    } else if (const std::optional<Player> stone = state.boards[board].stone(cell)) {
        fault = fmt::format("cell {} is already taken by {}", letters, name(*stone));
    } else {
        return wanted;
    }
    std::vector<Move> legal;
    moves(state, legal);
    fault += ". Legal moves:";
    for (const Move move : legal) fault += ' ' + write_move(move);
    throw Error(fault + '.');
}

std::string UltimateRules::write_position(const State& state) const {
    std::string text{mark_of(state.mover), ';'};
    for (int board = 0; board < 9; ++board) text += board_mark(state, board);
    for (int board = 0; board < 9; ++board) {
        text += board == 0 ? ';' : '/';
        for (int cell = 0; cell < 9; ++cell) text += cell_mark(state.boards[board], cell);
    }
    return text;
}

UltimateState UltimateRules::read_position(std::string_view text, std::optional<Player> to_move) const {
    if (!is_written_out(text)) return read_grid(text, {to_move}, std::nullopt);
    const std::vector<std::string_view> parts = detail::split(detail::trim(text), ";");
    if (parts.size() != 3) {
        throw Error(fmt::format("the position {} is not of the form SIDE;BOARDS;CELLS. The start is {}",
                                detail::quote(detail::trim(text)), write_position(start())));
    }
    const std::string_view marks = detail::trim(parts[1]);
    if (marks.size() != 9 || marks.find_first_not_of("XO#.@xo") != std::string_view::npos) {
        throw Error(
            fmt::format("the boards' marks {} should be nine of X, O, # (drawn), . (open), @ (to be played), "
                        "x and o (won, and to be played).",
                        detail::quote(marks)));
    }
    const std::vector<std::string_view> boards = detail::split(parts[2], "/");
    if (boards.size() != 9)
        throw Error(fmt::format("the position should have 9 boards joined by /, not {}.", boards.size()));

    UltimateBoard position{.mover = read_side(parts[0], to_move)};
    std::string stones;
    for (int board = 0; board < 9; ++board) {
        const std::string cells =
            read_mark_run(detail::trim(boards[board]), 9, fmt::format("board {}", letter_of(board)));
        position.boards[board] = read_small_board(cells, marks[board]);
        check_small_board(*this, board, position.boards[board]);
        stones += cells;
    }
    side_to_move(stones, position.mover);
    State state = state_of(position);
    read_target(state, marks, outcome(state).has_value());
    check_history(*this, state);
    return state;
}

std::string UltimateRules::draw_notes(const State& state, const Notes& notes) const {
    const auto title = [&](int board) {
        const char mark = board_mark(state, board);
        return mark == empty_mark ? std::string{letter_of(board)} : std::string{letter_of(board), ' ', mark};
    };
    std::size_t width = 1;
    for (const auto& [move, note] : notes) width = std::max(width, note.size());
    const auto label = [&](Move move) {
        const std::string mark{cell_mark(state.boards[board_of(move)], cell_of(move))};
        const auto noted = std::ranges::find(notes, move, &Notes::value_type::first);
        return fmt::format("{:>{}}", noted != notes.end() ? noted->second : mark, width);
    };
    std::string frames = draw_frames(title, label);
    if (outcome(state)) return frames;
    if (state.target == State::anywhere) return frames + "  Play in any open board.\n";
    return frames + fmt::format("  Play in board {}.\n", letter_of(state.target));
}

BoardFacts UltimateRules::board_facts() const {
    const auto title = [](int board) { return std::string{letter_of(board)}; };
    BoardFacts facts{.cells = 81, .labels = draw_frames(title, [&](Move move) { return write_move(move); })};
    // The lines of the nine small boards, and then those of the large one.
    for (const std::string_view board : {"a", "b", "c", "d", "e", "f", "g", "h", "i", ""}) {
        for (const Nine line : lines_of_nine) {
            std::vector<std::string>& cells = facts.lines.emplace_back();
            for (int cell = 0; cell < 9; ++cell) {
                if (contains(line, cell)) cells.push_back(std::string(board) + letter_of(cell));
            }
        }
    }
    return facts;
}

// The cells of the large board, which are the small boards.
WinningLine UltimateRules::winning_line(const State& state) const {
    const Nine won = state.won(opponent(state.mover));
    const auto* line = std::ranges::find_if(lines_of_nine, [&](Nine boards) { return (boards & ~won) == 0; });
    std::vector<std::string> boards;
    for (int board = 0; board < 9 && line != lines_of_nine.end(); ++board) {
        if (contains(*line, board)) boards.emplace_back(1, letter_of(board));
    }
    return {boards, boards, fmt::format("of boards {}", fmt::join(boards, " "))};
}

}  // namespace zermelo::games
