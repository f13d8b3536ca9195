#pragma once

#include <algorithm>
#include <set>

#include "plain_rules.hpp"
#include "zermelo/detail/text.hpp"
#include "zermelo/spec.hpp"

namespace zermelo::checker {

struct MovingPosition {
    static constexpr std::size_t most_marks = 12;

    struct Marks {
        std::array<Code, most_marks> cells = {};
        std::size_t count = 0;

        Code* begin() { return cells.data(); }
        Code* end() { return begin() + count; }
        const Code* begin() const { return cells.data(); }
        const Code* end() const { return begin() + count; }
        void add(Code cell) { cells.at(count++) = cell; }
    };

    std::array<Marks, 2> marks = {};  // X's, then O's: the oldest first if they vanish, and otherwise ascending
    Player mover = Player::x;
};

// Vanishing marks, and morris. To place a mark is its cell. With n cells, a step from a to b is n + n a + b.
class PlainMoving : public PlainDefaults<MovingPosition> {
public:
    PlainMoving(const Spec& spec, bool vanishes)
        : board_(spec.board()),
          cells_(board_.cells),
          vanishes_(vanishes),
          most_(spec.integer(vanishes ? "keep" : "men")),
          may_step_(cells_, std::vector<bool>(cells_, vanishes || spec.word("step") == "any")) {
        for (const Line& line : board_.lines) {
            for (std::size_t j = 0; j < line.size(); ++j) {
                for (std::size_t i = 0; i < j; ++i) {
                    if (are_adjacent(line[i], line[j], j - i))
                        may_step_[line[i]][line[j]] = may_step_[line[j]][line[i]] = true;
                }
            }
        }
    }

    // The board, and after a colon the side to move, or the cells of vanishing marks from the oldest on.
    State read(std::string_view text, Player mover) const {
        const std::vector<std::string_view> parts = detail::split(text, ":-");
        std::string marks(parts[0]);
        std::erase(marks, '/');
        if (marks.size() != cells_) throw Rejection("its position does not fit its board.");
        State state{.mover = mover};
        const auto add = [&](std::uint64_t cell) {
            if (marks[cell] != '.') state.marks[marks[cell] == 'X' ? 0 : 1].add(static_cast<Code>(cell));
        };
        for (Code cell = 0; cell < cells_ && !vanishes_; ++cell) add(cell);
        for (std::size_t i = 1; i < parts.size() && parts[i] != "O"; ++i)
            add(detail::read_number(parts[i], "a cell", 0, cells_ - 1));
        return state;
    }

    static auto key(const State& state) {
        std::array<std::uint16_t, 2 * State::most_marks + 1> words{static_cast<std::uint16_t>(index(state.mover))};
        for (const int side : {0, 1}) {
            for (std::size_t i = 0; i < state.marks[side].count; ++i)
                words[1 + 2 * i + side] = static_cast<std::uint16_t>(state.marks[side].cells[i] + 1);
        }
        return words;
    }

    std::optional<Outcome> outcome(const State& state) const {
        const Player last = opponent(state.mover);
        const auto is_owned = [&](const Line& line) {
            return std::ranges::all_of(line, [&](Cell cell) { return has(state, last, cell); });
        };
        if (std::ranges::any_of(board_.lines, is_owned)) return win_for(last);
        if (moves(state).empty()) return vanishes_ ? Outcome::draw : win_for(last);
        return std::nullopt;
    }

    Codes moves(const State& state) const {
        Codes legal;
        const auto add_moves = [&](std::optional<Code> from) {
            for (Code to = 0; to < cells_; ++to) {
                if (has(state, Player::x, to) || has(state, Player::o, to) || (from && !may_step_[*from][to])) continue;
                legal.push_back(from ? cells_ + cells_ * *from + to : to);
            }
        };
        const State::Marks& own = state.marks[index(state.mover)];
        if (vanishes_ || own.count < most_) {
            add_moves(std::nullopt);
        } else {
            std::ranges::for_each(own, add_moves);
        }
        return legal;
    }

    bool is_legal(const State& state, Code move) const { return std::ranges::count(moves(state), move) != 0; }

    State play(State state, Code move) const {
        State::Marks& own = state.marks[index(state.mover)];
        if (own.count == most_)
            own.count =
                std::remove(own.begin(), own.end(), vanishes_ ? Code{own.cells[0]} : move / cells_ - 1) - own.begin();
        own.add(move % cells_);
        if (!vanishes_) std::sort(own.begin(), own.end());
        state.mover = opponent(state.mover);
        return state;
    }

    std::size_t mapped_cells() const { return cells_; }

    // `images` are cells.
    bool is_symmetry(const CellMap& images) const {
        for (Code pair = 0; pair < cells_ * cells_; ++pair) {
            if (may_step_[pair / cells_][pair % cells_] != may_step_[images[pair / cells_]][images[pair % cells_]])
                return false;
        }
        return std::set(images.begin(), images.end()).size() == cells_ && keeps_lines(images, board_.lines);
    }

    State mapped(State state, const CellMap& images) const {
        for (State::Marks& own : state.marks) {
            for (Code& cell : own) cell = images[cell];
            if (!vanishes_) std::sort(own.begin(), own.end());
        }
        return state;
    }

    Code mapped_move(Code move, const CellMap& images) const {
        return (move < cells_ ? 0 : cells_ + cells_ * images[move / cells_ - 1]) + images[move % cells_];
    }

private:
    static bool has(const State& state, Player player, Code cell) {
        const State::Marks& own = state.marks[index(player)];
        return std::find(own.begin(), own.end(), cell) != own.end();
    }

    // Two cells of a line, which are so many places `apart` in it.
    bool are_adjacent(Cell one, Cell other, std::size_t apart) const {
        const std::vector<Place>& places = board_.layout.places;
        if (places.empty()) return true;
        if (places.front().layer != places.back().layer) return apart == 1;
        return touches_copy(places[one], places[other]) || touches_copy(places[other], places[one]);
    }

    // Whether a king at `from` attacks `to`, or its copy across a glued edge or a corner.
    bool touches_copy(Place from, Place to) const {
        const Layout& layout = board_.layout;
        const int width = layout.places.back().x + 2;  // in half cells
        const int height = layout.places.back().y + 1;
        const bool is_grid = layout.places == Layout::rectangle(width / 2, height).places;
        for (int copy = 0; copy < 9; ++copy) {
            const int right = copy % 3 - 1;
            const int down = copy / 3 - 1;
            if ((right != 0 && (!is_grid || layout.left_right == Gluing::none)) ||
                (down != 0 && (!is_grid || layout.top_bottom == Gluing::none)))
                continue;
            const int x = down != 0 && layout.top_bottom == Gluing::twisted ? width - 2 - to.x : to.x;
            const int y = to.y + down * height;
            const bool is_flipped = right != 0 && layout.left_right == Gluing::twisted;
            if (std::abs(x + right * width - from.x) <= 2 && std::abs((is_flipped ? height - 1 - y : y) - from.y) <= 1)
                return true;
        }
        return false;
    }

    Board board_;
    Code cells_;
    bool vanishes_;
    std::size_t most_;
    std::vector<std::vector<bool>> may_step_;  // from one cell to another
};

}  // namespace zermelo::checker
