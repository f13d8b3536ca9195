#pragma once

#include <optional>
#include <vector>

#include "zermelo/rules.hpp"

// Retrograde analysis works on numbers, and not on positions. A ranking gives each class of symmetric positions one
// number within its layer, and can make a member of the class from that number again.
namespace zermelo::detail {

inline constexpr std::size_t most_layers = 65'536;
inline constexpr std::uint64_t most_ranks = std::uint64_t{1} << 48;  // in one layer
inline constexpr int most_listed_symmetries = 4096;                  // room for the 2,888 of the 19×19 torus

// The class of a position one move on, as plugin_abi.h packs it.
class RankedChild {
public:
    RankedChild() = default;
    RankedChild(std::uint64_t rank, bool is_in_next_layer, bool keeps_turn)
        : bits_(rank << 2 | (is_in_next_layer ? 2U : 0U) | (keeps_turn ? 1U : 0U)) {}

    std::uint64_t rank() const { return bits_ >> 2; }
    bool is_in_next_layer() const { return (bits_ & 2) != 0; }
    // Whether the side that has moved is to move again.
    bool keeps_turn() const { return (bits_ & 1) != 0; }

private:
    std::uint64_t bits_;
};

// Which children an expansion has to give.
enum class Needed {
    all,
    best,  // one that wins at once may stand for all
};

// A class of positions, with a child for each legal move.
struct RankedNode {
    Player mover = Player::x;
    std::optional<Outcome> outcome;
    std::uint32_t members = 1;
    std::span<const RankedChild> children;  // they last until the next expansion
};

// It serves one thread, and is fastest if ranks are expanded in ascending order.
class Ranking {
public:
    virtual ~Ranking() = default;

    // The ranks of each layer are below its size.
    virtual std::vector<std::uint64_t> layer_sizes() const = 0;
    // Empty for a position that the ranking does not cover.
    virtual std::optional<LayeredRank> rank(const Position& position) = 0;
    // These two take a rank that is below its layer's size.
    virtual Position unrank(LayeredRank rank) = 0;
    virtual RankedNode expand(LayeredRank rank, Needed needed) = 0;
};

}  // namespace zermelo::detail
