#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "line/bitboard.hpp"
#include "line/line_board.hpp"
#include "zermelo/detail/lazy.hpp"

namespace zermelo::games {

// A board's lines, laid out for searches. Under `exact=true`, the cells just past the ends of a line are its *flanks*,
// and a stone on one *spoils* the line for its owner.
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
        for (Cell cell = 0; cell < board.cells(); ++cell) all_.add(cell);
        for (Cell cell = 0; cell < board.cells() && !board.gravity; ++cell)
            overlap_ = std::max(overlap_, overlap_at(cell));
        if (board.is_exact()) find_flanks(board.hypergraph);
    }

    bool counts_for(Player player) const { return lines_count_for(player, rule_); }
    const Cells& all() const { return all_; }
    std::span<const Cells> lines() const { return lines_; }
    std::span<const Cells> through(Cell cell) const { return through_[cell]; }

    // How many lines a cell may share with each of four others: k - 1 for rows of k, and 20 for Snaky. It serves
    // pairings and networks, so under gravity it is left at 0.
    int overlap() const { return overlap_; }
    bool overlaps_widely() const { return overlap_ >= 8; }

    // Where pairing.hpp keeps the board's paving.
    const detail::Lazy<std::vector<std::uint16_t>>& paving() const { return paving_; }

    bool is_exact() const { return !flanks_.empty(); }
    bool is_spoiled(std::uint32_t line, const Cells& stones) const {
        return is_exact() && (flanks_[line] & stones).any();
    }
    // The numbers of the lines that a stone on this cell spoils.
    std::span<const std::uint32_t> flanked_by(Cell cell) const {
        return is_exact() ? flanked_[cell] : std::span<const std::uint32_t>();
    }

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
        return std::ranges::any_of(through(cell), [&](const Cells& line) { return !(line & ~stones).any(); }) &&
               (!is_exact() || has_exact_line_through(stones, cell));
    }

    // Each of `cells` would complete a line for the owner of `stones`. Leaves out those whose lines are all spoiled.
    Cells unspoiled(Cells cells, const Cells& stones) const {
        if (!is_exact()) return cells;
        Cells(cells).for_each([&](Cell cell) {
            if (!has_exact_line_through(stones | Cells::of(cell), cell)) cells &= ~Cells::of(cell);
        });
        return cells;
    }

    // The cells that would complete one of `lines` for the owner of `stones`, even if they are taken or spoiled.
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

    int overlap_at(Cell cell) const {
        std::array<int, Capacity> shared{};
        for (const Cells& line : through(cell)) line.for_each([&](Cell other) { ++shared[other]; });
        shared[cell] = 0;
        std::ranges::nth_element(shared, shared.end() - 4);
        return shared.end()[-4];
    }

    void find_flanks(const Hypergraph& hypergraph) {
        flanks_.resize(lines_.size());
        flanked_.resize(hypergraph.cells);
        for (const Line& overline : hypergraph.overlines) {
            for (const Cell flank : overline) {
                Line rest = overline;
                std::erase(rest, flank);
                const auto line = std::ranges::lower_bound(hypergraph.lines, rest);
                if (line == hypergraph.lines.end() || *line != rest) continue;
                flanked_[flank].push_back(static_cast<std::uint32_t>(line - hypergraph.lines.begin()));
                flanks_[flanked_[flank].back()].add(flank);
            }
        }
    }

    [[gnu::noinline]] bool has_exact_line_through(const Cells& stones, Cell cell) const {
        bool has = false;
        for (std::uint32_t first = 0; const Batch& batch : batches_) {
            batch.through[cell].for_each([&](int place) {
                has = has || (!(lines_[first + place] & ~stones).any() && !is_spoiled(first + place, stones));
            });
            first += batch_size;
        }
        return has;
    }

    LineRule rule_;
    Cells all_;
    int overlap_ = 0;
    detail::Lazy<std::vector<std::uint16_t>> paving_;
    std::vector<Cells> lines_;
    std::vector<std::vector<Cells>> through_;  // by cell
    std::vector<Batch> batches_;
    std::vector<std::uint16_t> members_;
    std::vector<std::uint32_t> starts_{0};             // by line, in `members_`
    std::vector<Cells> flanks_;                        // by line; both are empty without overlines
    std::vector<std::vector<std::uint32_t>> flanked_;  // by cell
};

}  // namespace zermelo::games
