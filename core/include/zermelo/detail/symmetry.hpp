#pragma once

#include <string>
#include <vector>

#include "zermelo/detail/game.hpp"
#include "zermelo/detail/proof_format.hpp"

namespace zermelo::detail {

// The symmetries of a game that leave one start position as it is. The methods take positions that follow from it.
// Sizes are decimal text, since a group may be larger than any built-in integer. It serves one thread.
class Symmetry {
public:
    virtual ~Symmetry() = default;

    virtual std::string order() const = 0;

    // The same position for all members of a class, and itself a member.
    virtual Position representative(const Position& position) const = 0;

    // The number of symmetries that leave `position` as it is.
    virtual std::string stabiliser_order(const Position& position) const = 0;

    // Whether a position shows which moves were played since the start. If so, `keep_leading` drops each move that is
    // mapped to a smaller one by a symmetry that fixes all of those. A game is the first of its class exactly when none
    // of its moves is dropped.
    virtual bool shows_moves() const { return true; }
    virtual void keep_leading(const Position& position, std::vector<Move>& moves) const = 0;

    // Tables use only a group that is listed. It replaces `images` by the position's image under each symmetry. By
    // default the list has only the identity.
    virtual void list_images(const Position& position, std::vector<Position>& images) const { images = {position}; }
    // The same symmetries for the checker, on the cells as proofs number them. A plugin has none.
    virtual std::vector<proof::CellMap> cell_maps() const { return {}; }
};

// All that follows from `list_images`. The image with the least key represents a class.
class ListedSymmetry : public Symmetry {
public:
    explicit ListedSymmetry(const Game& game) : game_(game) {}

    std::string order() const override;
    Position representative(const Position& position) const override;
    std::string stabiliser_order(const Position& position) const override;
    bool shows_moves() const override { return false; }
    void keep_leading(const Position& /*position*/, std::vector<Move>& /*moves*/) const override {}

private:
    const Game& game_;
    mutable std::vector<Position> images_;
};

// Of one position or more.
Position least_by_key(const Game& game, const std::vector<Position>& images);
// How many of a position's images are that position.
std::size_t count_fixing(const Game& game, const Position& position, const std::vector<Position>& images);

}  // namespace zermelo::detail
