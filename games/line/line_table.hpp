#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "line/bitboard.hpp"
#include "line/line_board.hpp"

namespace zermelo::games {

// A board's lines, laid out for searches.
template <int Capacity>
class LineTable {
public:
    using Cells = Bitboard<Capacity>;

    explicit LineTable(const LineBoard& board) : rule_(board.rule), through_(board.cells()) {
        for (const Line& line : board.hypergraph.lines) {
            if (lines_.size() % batch_size == 0) batches_.emplace_back();
            const auto place = static_cast<int>(lines_.size() % batch_size);
            batches_.back().all.add(place);
            for (const Cell cell : line) batches_.back().through[cell].add(place);
            Cells& cells = lines_.emplace_back();
            for (const Cell cell : line) cells.add(cell);
            for (const Cell cell : line) through_[cell].push_back(cells);
            members_.insert(members_.end(), line.begin(), line.end());
            starts_.push_back(static_cast<std::uint32_t>(members_.size()));
        }
    }

    bool counts_for(Player player) const { return lines_count_for(player, rule_); }
    std::span<const Cells> lines() const { return lines_; }
    std::span<const Cells> through(Cell cell) const { return through_[cell]; }

    // A loop over these mostly has one length, so it is predicted better than one over a line's free cells.
    std::span<const std::uint16_t> cells_of(std::uint32_t line) const {
        return {members_.data() + starts_[line], members_.data() + starts_[line + 1]};
    }

    // Visits the numbers of the lines that hold none of `stones`, in order.
    template <class Visit>
    [[gnu::always_inline]] void for_each_line_avoiding(const Cells& stones, Visit visit) const {
        std::uint32_t first = 0;
        for (const Batch& batch : batches_) {
            Bitboard<batch_size> blocked;
            stones.for_each([&](Cell cell) { blocked |= batch.through[cell]; });
            (batch.all & ~blocked).for_each([&](int place) { visit(first + place); });
            first += batch_size;
        }
    }

    bool has_line_through(const Cells& stones, Cell cell) const {
        return std::ranges::any_of(through(cell), [&](const Cells& line) { return !(line & ~stones).any(); });
    }

    // The cells that would complete one of `lines` for the owner of `stones`, whether they are free or not.
    static Cells completing(std::span<const Cells> lines, const Cells& stones) {
        Cells cells;
        for (const Cells& line : lines) {
            const Cells gaps = line & ~stones;
            cells |= gaps.only_if(!gaps.has_several());
        }
        return cells;
    }

private:
    static constexpr int batch_size = 256;

    // Sets of lines.
    struct Batch {
        Bitboard<batch_size> all;
        std::array<Bitboard<batch_size>, Capacity> through;  // by cell
    };

    LineRule rule_;
    std::vector<Cells> lines_;
    std::vector<std::vector<Cells>> through_;  // by cell
    std::vector<Batch> batches_;
    std::vector<std::uint16_t> members_;
    std::vector<std::uint32_t> starts_{0};  // by line, in `members_`
};

}  // namespace zermelo::games
