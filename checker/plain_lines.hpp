#pragma once

#include <algorithm>
#include <bitset>
#include <numeric>
#include <unordered_map>

#include "plain_rules.hpp"
#include "zermelo/spec.hpp"

namespace zermelo::checker {

template <std::size_t Bits>
struct LinePosition {
    std::array<std::bitset<Bits>, 2> stones = {};  // X's, then O's
    Player mover = Player::x;
    bool has_line = false;  // the last to move has completed one that counts
};

// The players take turns to claim a cell, of at most `Bits`. A move is its cell.
template <std::size_t Bits>
class PlainLines : public PlainDefaults<LinePosition<Bits>> {
public:
    using State = LinePosition<Bits>;
    using Cells = std::bitset<Bits>;

    // A line does not count for the owner of one of the `overlines` that holds it.
    PlainLines(const Board& board, std::vector<Line> overlines, const Spec& spec)
        : cells_(board.cells),
          misere_(spec.word("rule") == "misere"),
          maker_breaker_(spec.word("rule") == "maker-breaker"),
          gravity_(spec.word("gravity") == "true"),
          listed_(board.lines),
          overlines_(std::move(overlines)),
          through_(cells_),
          order_(cells_),
          below_(cells_, ground) {
        for (const Line& line : listed_) {
            Cells& cells = lines_.emplace_back();
            for (const Cell cell : line) cells.set(cell);
            for (const Cell cell : line) through_[cell].push_back(cells);
        }
        for (const Line& overline : overlines_) {
            Cells cells;
            for (const Cell cell : overline) cells.set(cell);
            for (const Cell cell : overline) flanks_[Cells(cells).reset(cell)].set(cell);
        }
        std::iota(order_.begin(), order_.end(), 0);
        if (!gravity_) return;
        order_.clear();
        for (const Line& column : board.columns) {
            order_.insert(order_.end(), column.begin(), column.end());
            for (std::size_t i = 1; i < column.size(); ++i) below_[column[i]] = column[i - 1];
        }
    }

    State read(std::string marks, Player mover) const {
        std::erase(marks, '/');
        if (marks.size() != cells_) throw Rejection("its position does not fit its board.");
        State state{.mover = mover};
        for (std::size_t cell = 0; cell < cells_; ++cell) {
            if (marks[cell] != '.') state.stones[marks[cell] == 'X' ? 0 : 1].set(cell);
        }
        state.has_line = completes(state, opponent(mover), lines_);
        return state;
    }

    // The side to move follows from the stones, as all positions of a proof follow from one.
    static std::array<Cells, 2> key(const State& state) { return state.stones; }

    bool allows_draws() const { return !maker_breaker_; }

    std::optional<Outcome> outcome(const State& state) const {
        if (state.has_line) return win_for(misere_ ? state.mover : opponent(state.mover));
        if (free_cells(state) == 0) return maker_breaker_ ? Outcome::o_wins : Outcome::draw;
        return std::nullopt;
    }

    bool is_legal(const State& state, Code cell) const {
        const Cells taken = state.stones[0] | state.stones[1];
        return cell < cells_ && !taken[cell] && (below_[cell] == ground || taken[below_[cell]]);
    }

    Codes moves(const State& state) const {
        Codes legal;
        for (const Code cell : order_) {
            if (is_legal(state, cell)) legal.push_back(cell);
        }
        return legal;
    }

    State play(State state, Code cell) const {
        state.stones[index(state.mover)][cell] = true;
        state.has_line = completes(state, state.mover, through_[cell]);
        state.mover = opponent(state.mover);
        return state;
    }

    // Whether every free cell can be played, and no line loses.
    bool is_plain() const { return !misere_ && !gravity_; }
    bool has_lines(Player player) const { return !maker_breaker_ || player == Player::x; }
    const std::vector<Cells>& lines() const { return lines_; }
    const std::vector<Cells>& lines_through(Code cell) const { return through_[cell]; }

    std::size_t mapped_cells() const { return cells_; }

    // `images` are cells.
    bool is_symmetry(const CellMap& images) const {
        Cells reached;
        for (std::size_t cell = 0; cell < cells_; ++cell) {
            reached.set(images[cell]);
            if (below_[images[cell]] != (below_[cell] == ground ? ground : images[below_[cell]])) return false;
        }
        return reached.count() == cells_ && keeps_lines(images, listed_) && keeps_lines(images, overlines_);
    }

    State mapped(const State& state, const CellMap& images) const {
        State image{.mover = state.mover, .has_line = state.has_line};
        for (std::size_t cell = 0; cell < cells_; ++cell) {
            for (const int side : {0, 1}) image.stones[side][images[cell]] = state.stones[side][cell];
        }
        return image;
    }

protected:
    static constexpr Cell ground = -1;

    int free_cells(const State& state) const {
        return static_cast<int>(cells_ - (state.stones[0] | state.stones[1]).count());
    }

    bool is_exact() const { return !overlines_.empty(); }

    // Whether the line would be part of an overline of these stones.
    bool is_spoiled(const Cells& line, const Cells& stones) const {
        if (!is_exact()) return false;
        const auto flanks = flanks_.find(line);
        return flanks != flanks_.end() && (flanks->second & stones).any();
    }

    bool has_any_of(const std::vector<Cells>& lines, const Cells& stones) const {
        return std::ranges::any_of(
            lines, [&](const Cells& line) { return (line & ~stones).none() && !is_spoiled(line, stones); });
    }

    bool completes(const State& state, Player player, const std::vector<Cells>& lines) const {
        return has_lines(player) && has_any_of(lines, state.stones[index(player)]);
    }

    std::size_t cells_;
    bool misere_;
    bool maker_breaker_;
    bool gravity_;
    std::vector<Line> listed_;  // sorted, as a Board's are
    std::vector<Line> overlines_;
    std::unordered_map<Cells, Cells> flanks_;  // the cells that make an overline of these
    std::vector<Cells> lines_;
    std::vector<std::vector<Cells>> through_;  // by cell
    std::vector<Code> order_;                  // of the moves
    std::vector<Cell> below_;                  // by cell
};

}  // namespace zermelo::checker
