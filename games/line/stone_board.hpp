#pragma once

#include "line/line_rules.hpp"

namespace zermelo::games {

// What all boards that a network reads have in common. Side 0 is the attacker, and side 1 the defender.
template <int Capacity>
class StoneBoard {
public:
    static constexpr int capacity = Capacity;

    const Stones<Capacity>& stones() const { return stones_; }
    Bitboard<Capacity> free() const { return table_->all() & ~(stones_[0] | stones_[1]); }

    static Player mover_in(const Position& position) { return position.as<LineState<Capacity>>().mover; }
    // Breaker has no lines to win by, and so cannot be the attacker here.
    bool has_lines(Player player) const { return table_->counts_for(player); }

protected:
    explicit StoneBoard(const LineRules<Capacity>& rules) : table_(&rules.table()) {}

    const LineTable<Capacity>* table_;
    Stones<Capacity> stones_{};
};

}  // namespace zermelo::games
