#pragma once

#include <memory>
#include <utility>

#include "line/line_board.hpp"
#include "line/line_notation.hpp"
#include "line/line_survey.hpp"
#include "line/line_symmetry.hpp"
#include "marks.hpp"
#include "zermelo/game.hpp"

namespace zermelo::games {

// The players take turns to claim a cell of a board with at most `Capacity` cells. The first to own a line wins.
template <int Capacity>
class LineRules {
public:
    using State = LineState<Capacity>;
    using Cells = Bitboard<Capacity>;

    explicit LineRules(LineBoard board) : board_(std::move(board)), lines_through_(board_.cells()) {
        for (Cell cell = 0; cell < board_.cells(); ++cell) all_.add(cell);
        for (const Line& line : board_.hypergraph.lines) {
            Cells& cells = lines_.emplace_back();
            for (const Cell cell : line) cells.add(cell);
            for (const Cell cell : line) lines_through_[cell].push_back(cells);
        }
    }

    // The rules.

    State start(Player first = Player::x) const { return {{}, static_cast<std::uint16_t>(board_.cells()), first}; }

    Player to_move(const State& state) const { return state.mover; }

    std::optional<Outcome> outcome(const State& state) const {
        if (state.is_won) return win_for(opponent(state.mover));
        if (state.free_cells == 0) return Outcome::draw;
        return std::nullopt;
    }

    void moves(const State& state, std::vector<Move>& moves) const {
        free_cells(state).for_each([&](Cell cell) { moves.push_back(cell); });
    }

    State play(State state, Move move) const {
        Cells& stones = state.stones[index(state.mover)];
        stones.add(move);
        state.is_won = has_line_through(stones, move);
        state.mover = opponent(state.mover);
        --state.free_cells;
        return state;
    }

    Key<Capacity / 32 + 1> key(const State& state) const {
        Key<Capacity / 32 + 1> words{};
        std::ranges::copy(packed(state.stones), words.begin());
        words.back() = index(state.mover);
        return words;
    }

    // The hooks.

    std::span<const Technique> techniques() const { return line_techniques; }

    void candidates(const State& state, Question question, std::vector<Candidate>& candidates) const {
        Cells playable = free_cells(state);
        // A group too large to list merges no keys. Of the moves that the position's own symmetries swap, one is
        // enough.
        if (question.uses(LineTechnique::symmetry) && !board_.group && is_opening(state))
            playable = one_per_orbit(state);
        LineSurvey<Capacity>(lines_, state, question).list(playable, candidates);
    }

    Key<Capacity / 32> search_key(const State& state, Question /*question*/) const {
        Stones<Capacity> stones = state.stones;
        if (board_.group && is_opening(state)) stones = least_image(*board_.group, stones).stones;
        // The side to move needs no bit: an unfinished board has a free cell, so complements overlap and stones do not.
        return packed(state.mover == Player::x ? stones : Stones<Capacity>{~stones[0], ~stones[1]});
    }

    // Text, and what tools ask.

    std::string write_move(Move move) const { return std::to_string(move); }
    Move read_move(const State& state, std::string_view text) const {
        return read_free_cell(board_, marks(state), text);
    }
    bool moves_run_together() const { return board_.cells() <= 10; }
    std::string describe_move(Move move) const { return write_move(move) + " (" + board_.cell_names[move] + ")"; }
    std::string write_position(const State& state) const { return write_marks(board_, marks(state)); }
    std::string draw(const State& state) const { return draw_marks(board_, marks(state)); }

    State read_position(std::string_view text, std::optional<Player> to_move) const {
        const MarkedPosition position = read_marks(board_, text, to_move);
        State state = start(position.to_move);
        for (Cell cell = 0; cell < board_.cells(); ++cell) {
            if (position.marks[cell] == empty_mark) continue;
            state.stones[position.marks[cell] == 'X' ? 0 : 1].add(cell);
            --state.free_cells;
        }
        state.is_won = !winning_line(state).empty();
        return state;
    }

    BoardFacts board_facts() const {
        return {board_.cells(), static_cast<int>(lines_.size()), draw_cell_numbers(board_)};
    }

    std::vector<std::string> winning_line(const State& state) const {
        std::vector<std::string> cells;
        const std::vector<Line> lines = completed_lines(board_, marks(state), opponent(state.mover));
        if (lines.empty()) return cells;
        for (const Cell cell : lines.front()) cells.push_back(write_move(cell));
        return cells;
    }

    std::vector<Move> blocking_moves(const State& state) const {
        std::vector<Move> blocks;
        free_cells(state).for_each([&](Cell cell) {
            Cells stones = state.of(opponent(state.mover));
            stones.add(cell);
            if (has_line_through(stones, cell)) blocks.push_back(cell);
        });
        return blocks;
    }

    std::unique_ptr<detail::Symmetry> symmetry(const State& start) const {
        return std::make_unique<LineSymmetry<Capacity>>(board_, start);
    }

private:
    // Later, symmetric positions meet too seldom to repay the search for them.
    bool is_opening(const State& state) const { return board_.cells() - state.free_cells <= 10; }

    Cells free_cells(const State& state) const { return all_ & ~state.taken(); }

    bool has_line_through(const Cells& stones, Cell cell) const {
        return std::ranges::any_of(lines_through_[cell], [&](const Cells& line) { return !(line & ~stones).any(); });
    }

    Cells one_per_orbit(const State& state) const {
        const std::vector<Cell> orbits = automorphisms(board_.hypergraph, colours_of(board_, state.stones)).orbits;
        Cells leaders;
        free_cells(state).for_each([&](Cell cell) { leaders.add(orbits[cell]); });
        return leaders;
    }

    static Key<Capacity / 32> packed(const Stones<Capacity>& stones) {
        return std::bit_cast<Key<Capacity / 32>>(stones);
    }

    Marks marks(const State& state) const {
        Marks text(board_.cells(), empty_mark);
        for (const Player player : {Player::x, Player::o}) {
            state.of(player).for_each([&](Cell cell) { text[cell] = mark_of(player); });
        }
        return text;
    }

    LineBoard board_;
    Cells all_;
    std::vector<Cells> lines_;
    std::vector<std::vector<Cells>> lines_through_;  // by cell
};

}  // namespace zermelo::games
