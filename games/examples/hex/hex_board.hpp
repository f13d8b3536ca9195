// The geometry of a Hex board, and the cells on it that are not worth playing (Hayward and van Rijswijck 2006).

#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace hex {

// A bit for each cell, in reading order.
using Cells = std::uint64_t;
// By side. X joins the top to the bottom, and O the left to the right.
using Stones = std::array<Cells, 2>;

inline Cells bit(int cell) { return Cells{1} << cell; }
inline int first_of(Cells cells) { return std::countr_zero(cells); }

void for_each(Cells cells, const auto& visit) {
    for (; cells != 0; cells &= cells - 1) visit(first_of(cells));
}

class HexBoard {
public:
    static constexpr int most_cells = 64;

    explicit HexBoard(int size) : size_(size) {
        for (int cell = 0; cell < size * size; ++cell) {
            all_ |= bit(cell);
            for (int way = 0; way < 6; ++way) add_step(cell, way);
        }
    }

    int size() const { return size_; }
    Cells free(const Stones& stones) const { return all_ & ~(stones[0] | stones[1]); }
    // The cells along one of a side's two edges.
    Cells edge(int side, int which) const { return edges_[side][which]; }

    Cells around(Cells cells) const {
        Cells found = 0;
        for (int way = 0; way < 6; ++way) found |= next_to(cells, way);
        return found;
    }

    // The `stones` that are joined to some of the `seeds`.
    Cells chain(Cells seeds, Cells stones) const {
        Cells found = seeds & stones;
        for (Cells before = 0; found != before; found |= around(found) & stones) before = found;
        return found;
    }

    bool joins(int side, Cells stones) const { return (chain(edge(side, 0), stones) & edge(side, 1)) != 0; }

    // A *dead* cell is on no path that either side needs, so its colour does not matter. Two cells are *captured* by a
    // side whose stone on either would kill the other: it can answer there, and so may as well own both. Filling all
    // such cells changes nothing but the length of the game.
    Stones filled(Stones stones) const {
        for (Stones before{~Cells{0}}; stones != before;) {
            before = stones;
            const Rings rings = rings_of(stones);
            const Cells open = free(stones);
            stones[0] |= dead(rings) & open;
            for (int side = 0; side < 2 && stones == before; ++side) stones[side] |= captured_pair(rings, side, open);
        }
        return stones;
    }

    // The free cells that one stone of `killer` would kill. If the other side can win, it can without playing there.
    Cells vulnerable(const Stones& stones, int killer) const {
        const Rings rings = rings_of(stones);
        Cells found = 0;
        for (int way = 0; way < 6; ++way) found |= killed(rings, killer, way, free(stones));
        return found;
    }

private:
    // By side and direction: the cells whose neighbour there is that side's stone or edge.
    using Rings = std::array<std::array<Cells, 6>, 2>;

    void add_step(int cell, int way) {
        // Once around a cell, in columns and rows.
        constexpr std::array<std::array<int, 2>, 6> steps{{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}};
        offsets_[way] = steps[way][0] + steps[way][1] * size_;
        // X's edges lie past the rows, and O's past the columns.
        const std::array reached{cell / size_ + steps[way][1], cell % size_ + steps[way][0]};
        const auto is_outside = [&](int side) { return reached[side] < 0 || reached[side] == size_; };
        for (const int side : {0, 1}) {
            if (is_outside(side)) edges_[side][reached[side] < 0 ? 0 : 1] |= bit(cell);
        }
        (is_outside(0) ? beyond_[0] : is_outside(1) ? beyond_[1] : inside_)[way] |= bit(cell);
    }

    // The cells whose neighbour in one direction is among `cells`.
    Cells next_to(Cells cells, int way) const { return std::rotr(cells, offsets_[way]) & inside_[way]; }

    Rings rings_of(const Stones& stones) const {
        Rings rings = beyond_;
        for (int way = 0; way < 6; ++way) {
            for (const int side : {0, 1}) rings[side][way] |= next_to(stones[side], way);
        }
        return rings;
    }

    // Four neighbours of one colour in a row; three, and the other colour opposite; or two, and two opposite.
    static Cells dead(const Rings& rings) {
        Cells found = 0;
        for (const int side : {0, 1}) {
            for (int way = 0; way < 6; ++way) {
                const auto own = [&](int turns) { return rings[side][(way + turns) % 6]; };
                const auto other = [&](int turns) { return rings[1 - side][(way + turns) % 6]; };
                found |= own(0) & own(1) & ((own(2) & (own(3) | other(4))) | (other(3) & other(4)));
            }
        }
        return found;
    }

    // The `open` cells that are dead once `side` takes their open neighbour in one direction.
    Cells killed(Rings rings, int side, int way, Cells open) const {
        rings[side][way] = ~Cells{0};
        return dead(rings) & open & next_to(open, way);
    }

    Cells captured_pair(const Rings& rings, int side, Cells open) const {
        for (int way = 0; way < 3; ++way) {
            const Cells pairs = killed(rings, side, way, open) & next_to(killed(rings, side, way + 3, open), way);
            if (pairs != 0) return bit(first_of(pairs)) | bit(first_of(pairs) + offsets_[way]);
        }
        return 0;
    }

    int size_;
    Cells all_ = 0;
    std::array<Stones, 2> edges_{};
    std::array<int, 6> offsets_{};
    std::array<Cells, 6> inside_{};  // by direction: the cells that have a neighbour there
    Rings beyond_{};                 // and those that have an edge
};

}  // namespace hex
