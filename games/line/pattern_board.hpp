#pragma once

#include <bit>
#include <utility>

#include "line/stone_board.hpp"
#include "zermelo/detail/line_patterns.hpp"
#include "zermelo/position.hpp"

namespace zermelo::games {

// A position of a line game without gravity or misère, as a network reads it. Stones are placed and lifted in any
// order, and it keeps count of what each line lacks. Side 0 is the attacker, and side 1 the defender. Only the
// attacker's stones spoil lines here.
template <int Capacity>
class PatternBoard : public StoneBoard<Capacity> {
public:
    using Cells = Bitboard<Capacity>;
    using StoneBoard<Capacity>::free;

    // The rules must outlive it.
    explicit PatternBoard(const LineRules<Capacity>& rules)
        : StoneBoard<Capacity>(rules),
          board_(&rules.board()),
          bundles_(&rules.bundles()),
          patterns_(LineBundles::patterns()),
          has_defender_lines_(table_->counts_for(Player::o)),
          words_((table_->lines().size() + 63) / 64),
          counts_(table_->lines().size()),
          tallies_(bundles_->count()),
          lacking_(2 * listed * words_),
          neighbours_(cells()) {
        for (Cell cell = 0; cell < cells(); ++cell) {
            for (const Cells& line : table_->through(cell)) neighbours_[cell] |= line;
            neighbours_[cell].add(cell);
        }
        for (std::uint32_t line = 0; line < counts_.size(); ++line) {
            const auto length = static_cast<int>(bundles_->of_line(line).size());
            counts_[line].length = static_cast<std::int16_t>(length);
            retally(line, toggle(0, line, length) + (has_defender_lines_ ? toggle(1, line, length) : 0));
        }
        changed_ = table_->all();
    }

    int cells() const { return board_->cells(); }
    bool has_defender_lines() const { return has_defender_lines_; }
    int stone_count() const { return stone_count_; }

    // To an unfinished position.
    void set(const Position& position, Player attacker) {
        const auto state = position.as<LineState<Capacity>>();
        set({state.of(attacker), state.of(opponent(attacker))});
    }

    void place(int side, Cell cell) { change<1>(side, cell); }
    void lift(int side, Cell cell) { change<-1>(side, cell); }

    void set(const Stones<Capacity>& stones) {
        for (const int side : {0, 1}) (stones_[side] & ~stones[side]).for_each([&](Cell cell) { lift(side, cell); });
        for (const int side : {0, 1}) (stones[side] & ~stones_[side]).for_each([&](Cell cell) { place(side, cell); });
    }

    Cells winning_cells(int side) const { return cells_of_lines(side, 1) & free(); }

    // The cells whose neighbours lie on the most lines.
    Cells middle() const {
        Cells cells;
        std::size_t most = 0;
        table_->all().for_each([&](Cell cell) {
            std::size_t lines = 0;
            neighbours_[cell].for_each([&](Cell neighbour) { lines += table_->through(neighbour).size(); });
            if (lines > most) cells = {};
            if (lines >= most) cells.add(cell);
            most = std::max(most, lines);
        });
        return cells;
    }

    // The cells whose patterns may have changed since the last call.
    Cells take_changed() { return std::exchange(changed_, {}); }

    // Visits the attacker's and the defender's pattern in each bundle of the cell.
    [[gnu::always_inline]] void for_each_pattern(Cell cell, auto visit) const {
        for (std::size_t bundle = bundles_->first_of(cell), end = bundles_->first_of(cell + 1); bundle < end; ++bundle)
            visit(patterns_[tallies_[bundle] & 0x7FFF], patterns_[tallies_[bundle] >> 16]);
    }
    // The fullest lines that pass signals lack this many stones.
    static int least_lacking() { return 2; }
    // Visits the cells, free or not, of each line that is open to the side and lacks so many stones, from 1 to 4.
    [[gnu::always_inline]] void for_each_open_line(int side, int lacking, auto visit) const {
        for_each_number(side, lacking, [&](std::uint32_t line) { visit(table_->cells_of(line)); });
    }

protected:
    // The lines that lack at most this many stones are listed.
    static constexpr int listed = 4;

    const LineBoard& board() const { return *board_; }
    const LineTable<Capacity>& table() const { return *table_; }

    [[gnu::always_inline]] void for_each_line(int side, int lacking, auto visit) const {
        for_each_number(side, lacking, [&](std::uint32_t line) { visit(table_->lines()[line]); });
    }

    Cells cells_of_lines(int side, int lacking) const {
        Cells cells;
        for_each_line(side, lacking, [&](const Cells& line) { cells |= line; });
        return cells;
    }

    bool has_pairs(int side) const {
        return std::any_of(list_of(side, 2), list_of(side, 2) + words_, [](std::uint64_t word) { return word != 0; });
    }

private:
    using StoneBoard<Capacity>::stones_;
    using StoneBoard<Capacity>::table_;

    struct Counts {
        std::array<std::int16_t, 2> stones = {};
        std::int16_t length = 0;
        std::int16_t spoilers = 0;
    };

    // Lists or unlists an open line, and returns its part in a bundle's two tallies.
    [[gnu::always_inline]] std::uint32_t toggle(int side, std::uint32_t line, int lacking) {
        if (lacking == 0) return 0;
        if (lacking <= listed)
            lacking_[(side * listed + lacking - 1) * words_ + line / 64] ^= std::uint64_t{1} << line % 64;
        return detail::tally_of_line(lacking) << 16 * side;
    }

    [[gnu::always_inline]] void retally(std::uint32_t line, std::uint32_t difference) {
        for (const std::uint32_t bundle : bundles_->of_line(line)) tallies_[bundle] += difference;
    }

    template <int Sign>
    void change(int side, Cell cell) {
        stones_[side] = Sign > 0 ? stones_[side] | Cells::of(cell) : stones_[side] & ~Cells::of(cell);
        stone_count_ += Sign;
        changed_ |= neighbours_[cell];
        const bool counts_own = side == 0 || has_defender_lines_;
        const bool counts_other = side == 1 || has_defender_lines_;
        for (const std::uint32_t line : bundles_->lines_through(cell)) {
            Counts& counts = counts_[line];
            const int own = counts.stones[side] - (Sign < 0 ? 1 : 0);  // without this stone
            const int other = counts.stones[1 - side];
            counts.stones[side] = static_cast<std::int16_t>(counts.stones[side] + Sign);
            if (own != 0 && other != 0) continue;
            std::uint32_t difference = 0;
            if (other == 0 && counts_own && (side == 1 || counts.spoilers == 0))
                difference += toggle(side, line, counts.length - own - 1) - toggle(side, line, counts.length - own);
            if (own == 0 && counts_other && (side == 0 || counts.spoilers == 0))
                difference -= toggle(1 - side, line, counts.length - other);
            retally(line, Sign > 0 ? difference : -difference);
        }
        if (side == 0) spoil<Sign>(cell);
    }

    template <int Sign>
    void spoil(Cell cell) {
        for (const std::uint32_t line : table_->flanked_by(cell)) {
            Counts& counts = counts_[line];
            counts.spoilers = static_cast<std::int16_t>(counts.spoilers + Sign);
            if (counts.stones[1] != 0 || counts.spoilers != (Sign > 0 ? 1 : 0)) continue;
            const std::uint32_t part = toggle(0, line, counts.length - counts.stones[0]);
            retally(line, Sign > 0 ? -part : part);
            changed_ |= table_->lines()[line];
        }
    }

    const std::uint64_t* list_of(int side, int lacking) const {
        return lacking_.data() + (side * listed + lacking - 1) * words_;
    }

    [[gnu::always_inline]] void for_each_number(int side, int lacking, auto visit) const {
        const std::uint64_t* list = list_of(side, lacking);
        for (std::size_t word = 0; word < words_; ++word) {
            for (std::uint64_t rest = list[word]; rest != 0; rest &= rest - 1)
                visit(static_cast<std::uint32_t>(64 * word + std::countr_zero(rest)));
        }
    }

    const LineBoard* board_;
    const LineBundles* bundles_;
    const std::uint8_t* patterns_;
    bool has_defender_lines_;
    std::size_t words_;                   // in a set of lines
    std::vector<Counts> counts_;          // by line
    std::vector<std::uint32_t> tallies_;  // by bundle: the attacker's, and 16 bits higher the defender's
    std::vector<std::uint64_t> lacking_;  // the sets of open lines, by side and by the stones that they lack
    std::vector<Cells> neighbours_;       // by cell
    int stone_count_ = 0;
    Cells changed_;
};

}  // namespace zermelo::games
