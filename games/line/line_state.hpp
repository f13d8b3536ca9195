#pragma once

#include <array>
#include <optional>

#include "line/bitboard.hpp"
#include "zermelo/outcome.hpp"

namespace zermelo::games {

// X's stones, then O's.
template <int Capacity>
using Stones = std::array<Bitboard<Capacity>, 2>;

template <int Capacity>
struct LineState {
    Stones<Capacity> stones;
    std::uint16_t free_cells = 0;
    Player mover = Player::x;
    bool has_line = false;  // the side that moved last has completed one that counts

    const Bitboard<Capacity>& of(Player player) const { return stones[index(player)]; }
    Bitboard<Capacity> taken() const { return stones[0] | stones[1]; }

    // As if the move completed no line.
    LineState after(Cell move) const {
        const Bitboard<Capacity> stone = Bitboard<Capacity>::of(move);
        return {{stones[0] | stone.only_if(mover == Player::x), stones[1] | stone.only_if(mover == Player::o)},
                static_cast<std::uint16_t>(free_cells - 1),
                opponent(mover)};
    }

    friend bool operator==(const LineState&, const LineState&) = default;
};

}  // namespace zermelo::games
