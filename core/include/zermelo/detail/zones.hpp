#pragma once

#include <array>

namespace zermelo::detail {

// The relevance zones of a proof that the attacker wins (Thomsen 2000; Wu and Lin 2010): three nested sets of cells.
// The win survives any extra stones of the defender's of which none lies in the first zone, at most one in the second,
// at most two in the third, and at most three anywhere. Only free cells count. docs/formats.md has the argument.
template <class Cells>
struct Zones {
    std::array<Cells, 3> levels;

    void add(const Cells& cells) {
        for (Cells& level : levels) level |= cells;
    }

    Zones& operator|=(const Zones& other) {
        for (std::size_t i = 0; i < levels.size(); ++i) levels[i] |= other.levels[i];
        return *this;
    }

    // What is left if one extra stone is spent on a reply outside the first zone. A defender without lines of its own
    // may have any number of extra stones outside the third.
    Zones promoted(bool has_defender_lines) const {
        return {levels[1], levels[2], has_defender_lines ? ~Cells() : levels[2]};
    }
};

}  // namespace zermelo::detail
