#pragma once

#include "zermelo/detail/zones.hpp"
#include "zermelo/position.hpp"

namespace zermelo::solvers {

// The defender's move that places no stone.
inline constexpr Move pass_move = 1023;

// Which of the defender's replies are still to be refuted, and the zones of those that are.
//
// A proof after a pass or a reply also *covers* each other reply outside its first zone, since that one is just an
// extra stone. But to use it so promotes its zones, which leaves more replies to refute further up.
template <class Cells>
class Cover {
public:
    using Zones = detail::Zones<Cells>;

    Cover(const Cells& replies, bool has_defender_lines)
        : open_(replies), free_(replies), has_defender_lines_(has_defender_lines) {}

    const Cells& open() const { return open_; }
    const Zones& zones() const { return zones_; }

    // Takes in the proof after `move`. Returns whether it is used to cover others.
    bool add(Move move, const Zones& zones) {
        if (move != pass_move) open_ &= ~Cells::of(move);
        zones_ |= zones;
        const int covered = (open_ & ~zones.levels[0]).count();
        const int price = (zones.levels[1] & ~zones_.levels[0] & free_).count();
        const bool covers = covered != 0 && (move == pass_move || cells_per_reply * covered >= price);
        if (covers) cover_by(zones);
        return covers;
    }

    // For a proof that it has taken in.
    void cover_by(const Zones& zones) {
        open_ &= zones.levels[0];
        zones_ |= zones.promoted(has_defender_lines_);
    }

private:
    // To cover one reply is worth so many more cells in the first zone.
    static constexpr int cells_per_reply = 8;

    Cells open_;
    Cells free_;
    Zones zones_{};
    bool has_defender_lines_;
};

}  // namespace zermelo::solvers
