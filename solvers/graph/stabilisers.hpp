#pragma once

#include <vector>

#include "zermelo/detail/symmetry.hpp"

namespace zermelo::solvers {

// Tells the first game of each class where a position does not show which moves were played. A line's *stabiliser* is
// the set of symmetries that fix every position on it. They are numbered, and `trivial` has only the identity.
class Stabilisers {
public:
    using Id = std::size_t;
    static constexpr Id trivial = 0;

    // Both must outlive it, and the symmetry must list its images.
    Stabilisers(const Game& game, const detail::Symmetry& symmetry) : game_(&game), symmetry_(&symmetry) {}

    Id at_start(const Position& start);
    // Of a line that had the stabiliser `before`, and has gone on to `position`.
    Id after(Id before, const Position& position);

    // Drops each move that the line's stabiliser maps to a smaller one.
    void keep_leading(Id line, const Position& position, std::vector<Move>& moves);

private:
    const Game* game_;
    const detail::Symmetry* symmetry_;
    std::vector<std::vector<std::size_t>> members_{{}};  // by stabiliser: places in the list of images
    std::vector<Position> images_;
};

}  // namespace zermelo::solvers
