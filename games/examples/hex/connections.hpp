// One side's virtual connections, by H-search (Anshelevich 2002). Two points are *connected* if that side can join them
// even with the opponent to move, playing only in some free cells, the *carrier*. They are *semi-connected* if it can
// by moving first, at the *key*. A point is a free cell, a chain of stones, or an edge with the chains on it.

#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "hex_board.hpp"

namespace hex {

class Connections {
public:
    // The side's edges are not yet joined.
    void search(const HexBoard& board, const Stones& stones, int side) {
        for (Pair* pair : used_) pair->fulls.size = pair->semis.size = 0;
        used_.clear();
        for (std::vector<int>& others : linked_) others.clear();
        queue_.clear();
        key_ = 0;
        free_ = board.free(stones);
        add_neighbours(board, stones[side], side);
        for (std::size_t i = 0; i < queue_.size() && !is_won(); ++i) {
            const Link link = queue_[i];
            // A smaller carrier may have replaced it since.
            if (std::ranges::count(pair_of(link.one, link.other).fulls.all(), link.carrier) == 0) continue;
            extend(link.one, link.other, link.carrier);
            extend(link.other, link.one, link.carrier);
        }
    }

    // The edges are connected.
    bool is_won() const { return pair_of(first_edge, second_edge).fulls.size != 0; }
    // The key of a semi-connection between them, or no cell.
    Cells winning_key() const { return key_; }

    // The cells in all such carriers: an opponent who plays anywhere else has lost.
    Cells must_play() const {
        Cells common = is_won() ? 0 : free_;
        for (const Cells carrier : pair_of(first_edge, second_edge).semis.all()) common &= carrier;
        return common;
    }

private:
    static constexpr int first_edge = HexBoard::most_cells;
    static constexpr int second_edge = first_edge + 1;
    static constexpr int points = second_edge + 1;
    static constexpr int most_full = 6;
    static constexpr int most_semi = 16;
    static constexpr int most_combined = 4;

    // None of them contains another.
    template <int Most>
    struct Carriers {
        int size = 0;
        std::array<Cells, Most> cells;

        std::span<const Cells> all() const { return {cells.data(), static_cast<std::size_t>(size)}; }
        bool covers(Cells carrier) const {
            return std::ranges::any_of(all(), [&](Cells known) { return (known & ~carrier) == 0; });
        }
        // False if it is no better than those that are kept.
        bool add(Cells carrier) {
            if (covers(carrier)) return false;
            const auto is_worse = [&](Cells known) { return (carrier & ~known) == 0; };
            size = static_cast<int>(std::remove_if(cells.begin(), cells.begin() + size, is_worse) - cells.begin());
            if (size == Most) return false;
            cells[size++] = carrier;
            return true;
        }
    };

    struct Pair {
        Carriers<most_full> fulls;
        Carriers<most_semi> semis;
    };

    struct Link {
        int one, other;
        Cells carrier;
    };

    Pair& pair_of(int one, int other) { return pairs_[std::max(one, other) * points + std::min(one, other)]; }
    const Pair& pair_of(int one, int other) const {
        return pairs_[std::max(one, other) * points + std::min(one, other)];
    }
    // Nothing for a chain or an edge.
    Cells cell_at(int point) const { return point < first_edge ? bit(point) & free_ : 0; }

    void add_neighbours(const HexBoard& board, Cells own, int side) {
        const auto link_all = [&](int point, Cells cells) {
            for_each(cells & free_, [&](int cell) { add_full(point, cell, 0); });
        };
        for (const int which : {0, 1}) {
            const Cells chain = board.chain(board.edge(side, which), own);
            link_all(first_edge + which, board.around(chain) | board.edge(side, which));
            own &= ~chain;
        }
        while (own != 0) {
            const Cells chain = board.chain(own & -own, own);
            link_all(first_of(chain), board.around(chain));
            own &= ~chain;
        }
        // Between two free cells, only neighbours and bridges are worth their time.
        for (Cells rest = free_; rest != 0; rest &= rest - 1) {
            const int cell = first_of(rest);
            const Cells near = board.around(bit(cell)) & free_;
            link_all(cell, near & rest);
            for (Cells far = board.around(near) & rest & ~near & ~bit(cell); far != 0; far &= far - 1) {
                const Cells between = near & board.around(far & -far);
                if (std::popcount(between) == 2) add_full(cell, first_of(far), between);
            }
        }
    }

    void add_full(int one, int other, Cells carrier) {
        Pair& pair = pair_of(one, other);
        const bool is_first = pair.fulls.size == 0;
        if (!pair.fulls.add(carrier)) return;
        if (is_first) {
            used_.push_back(&pair);
            linked_[one].push_back(other);
            linked_[other].push_back(one);
        }
        if (cell_at(one) == 0 || cell_at(other) == 0) queue_.push_back({one, other, carrier});
    }

    // The AND rule: two connections with no cell in common make one through a chain, and a semi through a free cell.
    void extend(int from, int middle, Cells carrier) {
        const Cells key = cell_at(middle);
        for (const int to : linked_[middle]) {
            if (to == from || (cell_at(to) & carrier) != 0 || (cell_at(from) != 0 && cell_at(to) != 0)) continue;
            for (const Cells onward : pair_of(middle, to).fulls.all()) {
                if ((onward & (carrier | cell_at(from))) != 0) continue;
                key == 0 ? add_full(from, to, carrier | onward) : add_semi(from, to, carrier | onward | key, key);
            }
        }
    }

    void add_semi(int one, int other, Cells carrier, Cells key) {
        Pair& pair = pair_of(one, other);
        const bool is_first = pair.semis.size == 0;
        if (pair.fulls.covers(carrier) || !pair.semis.add(carrier)) return;
        if (is_first) used_.push_back(&pair);
        if (std::min(one, other) == first_edge) key_ = key;
        Cells common = carrier;
        for (const Cells semi : pair.semis.all()) common &= semi;
        if (common == 0) combine(one, other, pair.semis.all(), carrier, carrier, most_combined - 1);
    }

    // The OR rule: semis that no one stone of the opponent can all break make a connection.
    void combine(int one, int other, std::span<const Cells> semis, Cells common, Cells carrier, int more) {
        for (const Cells semi : semis) {
            // One of the others has to miss the first common cell.
            if ((semi & common & -common) != 0) continue;
            if ((semi & common) == 0) {
                add_full(one, other, carrier | semi);
            } else if (more > 1 && !pair_of(one, other).fulls.covers(carrier | semi)) {
                combine(one, other, semis, common & semi, carrier | semi, more - 1);
            }
        }
    }

    Cells free_ = 0;
    Cells key_ = 0;
    std::vector<Pair> pairs_ = std::vector<Pair>(points * points);
    std::vector<Pair*> used_;
    std::array<std::vector<int>, points> linked_;  // by point: those that it is connected to
    std::vector<Link> queue_;
};

}  // namespace hex
