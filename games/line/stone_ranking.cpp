#include "line/stone_ranking.hpp"

#include <algorithm>

namespace zermelo::games {
namespace {

// The bits of `bits` that lie in `mask`, side by side.
std::uint32_t packed_into(std::uint32_t bits, std::uint32_t mask) {
    std::uint32_t packed = 0;
    for (int place = 0; mask != 0; mask &= mask - 1, ++place) packed |= ((bits & mask & -mask) != 0 ? 1U : 0U) << place;
    return packed;
}

// The next greater number with as many bits (Gosper).
std::uint32_t next_set(std::uint32_t bits) {
    const std::uint32_t carried = bits + (bits & -bits);
    return carried | (carried ^ bits) >> 2 >> std::countr_zero(bits);
}

bool holds_any(const std::vector<std::uint32_t>& lines, std::uint32_t stones) {
    std::uint32_t least_lacking = ~0U;
    for (const std::uint32_t line : lines) least_lacking = std::min(least_lacking, line & ~stones);
    return least_lacking == 0;
}

// What a byte of a set adds to its rank: by the byte's place, the members below it, and the byte.
struct ByteRanks {
    ByteRanks() {
        const Binomials binomials(32, 40);
        for (int place = 0; place < 4; ++place) {
            for (int below = 0; below <= most_below; ++below) {
                for (unsigned byte = 1; byte < 256; ++byte) {
                    const int top = static_cast<int>(std::bit_width(byte)) - 1;
                    const std::uint64_t added = binomials(8 * place + top, below + std::popcount(byte));
                    table[place][below][byte] =
                        table[place][below][byte ^ 1U << top] + static_cast<std::uint32_t>(added);
                }
            }
        }
    }

    static constexpr int most_below = 16;
    std::array<std::array<std::array<std::uint32_t, 256>, most_below + 1>, 4> table{};
};

const ByteRanks& byte_ranks() {
    static const ByteRanks ranks;
    return ranks;
}

}  // namespace

StoneRanking::BitMap::BitMap(const std::array<Bits, most_free_cells>& images) {
    for (std::size_t i = 0; i < tables_.size(); ++i) {
        for (unsigned bits = 1; bits < 16; ++bits)
            tables_[i][bits] = tables_[i][bits & (bits - 1)] | images[4 * i + std::countr_zero(bits)];
    }
}

StoneRanking::StoneRanking(const LineBoard& board, const Colours& start, Player first,
                           std::span<const Permutation> symmetries)
    : rule_(board.rule), first_(first), shapes_{{1}} {
    std::vector<Bits> bit_of(board.cells());
    for (Cell cell = 0; cell < board.cells(); ++cell) {
        if (start[cell] != 0) continue;
        const auto bit = static_cast<int>(free_cells_.size());
        if (bit == 0 || board.column[cell] != board.column[free_cells_.back()]) columns_.push_back({bit});
        ++columns_.back().height;
        bit_of[cell] = Bits{1} << bit;
        free_cells_.push_back(cell);
    }
    for (const Column column : columns_) {
        const auto before = shapes_.back();
        auto& ways = shapes_.emplace_back();
        for (int stones = 0; stones <= most_free_cells; ++stones) {
            for (int height = 0; height <= std::min(stones, column.height); ++height)
                ways[stones] += before[stones - height];
        }
    }
    for (const Player player : {Player::x, Player::o}) {
        const auto is_blocked = [&](Cell cell) { return start[cell] == 1 + index(opponent(player)); };
        for (const Line& line : board.hypergraph.lines) {
            if (!lines_count_for(player, rule_) || std::ranges::any_of(line, is_blocked)) continue;
            Bits& lacking = lines_[index(player)].emplace_back();
            for (const Cell cell : line) lacking |= bit_of[cell];
        }
    }
    const auto add_symmetry = [&](auto image_of) {
        std::array<Bits, most_free_cells> images{};
        std::ranges::transform(free_cells_, images.begin(), [&](Cell cell) { return bit_of[image_of(cell)]; });
        symmetries_.emplace_back(images);
    };
    for (const Permutation& symmetry : symmetries) add_symmetry([&](Cell cell) { return symmetry[cell]; });
    if (symmetries.empty()) add_symmetry(std::identity());
}

std::vector<std::uint64_t> StoneRanking::layer_sizes() const {
    std::vector<std::uint64_t> sizes;
    for (int stones = 0; stones <= std::ssize(free_cells_); ++stones)
        sizes.push_back(shapes_.back()[stones] * colourings(stones));
    return sizes;
}

// Among the shapes of as many stones, in ascending order.
std::uint64_t StoneRanking::rank_of_shape(Bits shape) const {
    std::uint64_t rank = 0;
    int stones = 0;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        const int height = std::min(std::countr_one(shape >> columns_[i].bottom), columns_[i].height);
        stones += height;
        for (int lower = 0; lower < height; ++lower) rank += shapes_[i][stones - lower];
    }
    return rank;
}

StoneRanking::Bits StoneRanking::shape_of(int stones, std::uint64_t rank) const {
    Bits shape = 0;
    for (std::size_t i = columns_.size(); i-- > 0;) {
        for (int bit = columns_[i].bottom; rank >= shapes_[i][stones]; ++bit) {
            rank -= shapes_[i][stones--];
            shape |= Bits{1} << bit;
        }
    }
    return shape;
}

std::uint32_t StoneRanking::rank_of_colouring(Bits colouring) const {
    const auto& table = byte_ranks().table;
    return table[0][0][colouring & 255] + table[1][std::popcount(colouring & 0xFF)][colouring >> 8 & 255] +
           table[2][std::popcount(colouring & 0xFFFF)][colouring >> 16 & 255] +
           table[3][std::popcount(colouring & 0xFFFFFF)][colouring >> 24];
}

StoneRanking::Bits StoneRanking::colouring_of(int stones, std::uint64_t rank) const {
    Bits colouring = 0;
    binomials_.unrank(rank, stones, (stones + 1) / 2, [&](int bit) { colouring |= Bits{1} << bit; });
    return colouring;
}

StoneRanking::Bits StoneRanking::least_shape(Bits shape) const {
    Bits least = shape;
    for (const BitMap& symmetry : symmetries_) least = std::min(least, symmetry(shape));
    return least;
}

LayeredRank StoneRanking::rank_of(Placement placement) const {
    Placement least = placement;
    for (const BitMap& symmetry : symmetries_) {
        const Bits shape = symmetry(placement.shape);
        if (shape > least.shape) continue;
        const Bits firsts = symmetry(placement.firsts);
        if (shape < least.shape || firsts < least.firsts) least = {shape, firsts};
    }
    const int stones = std::popcount(least.shape);
    return {stones, rank_of_shape(least.shape) * colourings(stones) +
                        rank_of_colouring(packed_into(least.firsts, least.shape))};
}

StoneRanking::Placement StoneRanking::placement_of(LayeredRank rank) const {
    Placement placement{shape_of(rank.layer, rank.rank / colourings(rank.layer))};
    Bits colouring = colouring_of(rank.layer, rank.rank % colourings(rank.layer));
    for (Bits rest = placement.shape; rest != 0; rest &= rest - 1, colouring >>= 1)
        placement.firsts |= (colouring & 1) * (rest & -rest);
    return placement;
}

bool StoneRanking::has_line(int layer, Placement placement) const {
    const Player last = opponent(mover_in(layer));
    return holds_any(lines_[index(last)], last == first_ ? placement.firsts : placement.shape & ~placement.firsts);
}

namespace {

// How a symmetry permutes the colourings of `shape`, as part of a shape whose image is `image`.
std::array<std::uint32_t, StoneRanking::most_free_cells> colouring_images(const auto& symmetry, std::uint32_t shape,
                                                                          std::uint32_t image) {
    std::array<std::uint32_t, StoneRanking::most_free_cells> images{};
    for (std::size_t i = 0; shape != 0; shape &= shape - 1)
        images[i++] = 1U << std::popcount(image & (symmetry(shape & -shape) - 1));
    return images;
}

}  // namespace

void StoneRanking::enter_shape(LayeredRank rank) {
    layer_ = rank.layer;
    colourings_ = colourings(layer_);
    first_rank_ = rank.rank - rank.rank % colourings_;
    const Bits shape = shape_of(layer_, rank.rank / colourings_);
    own_lines_.clear();
    for (const Bits line : lines_[index(opponent(mover_in(layer_)))]) {
        if ((line & ~shape) == 0) own_lines_.push_back(packed_into(line, shape));
    }
    own_symmetries_.clear();
    for (const BitMap& symmetry : symmetries_) {
        if (symmetry(shape) == shape) own_symmetries_.emplace_back(colouring_images(symmetry, shape, shape));
    }
    moves_.clear();
    recolourings_.clear();
    for (const Column column : columns_) {
        const int height = std::countr_one(shape >> column.bottom);
        if (height < column.height) add_move(shape, Bits{1} << (column.bottom + height));
    }
}

void StoneRanking::add_move(Bits shape, Bits stone) {
    const Bits least = least_shape(shape | stone);
    for (const BitMap& symmetry : symmetries_) {
        if (symmetry(shape | stone) != least) continue;
        recolourings_.push_back({BitMap(colouring_images(symmetry, shape, least)),
                                 layer_ % 2 == 0 ? packed_into(symmetry(stone), least) : 0});
    }
    moves_.push_back({rank_of_shape(least) * colourings(layer_ + 1), recolourings_.size()});
}

std::optional<Outcome> StoneRanking::outcome_of(Bits colouring) const {
    const Player mover = mover_in(layer_);
    if (holds_any(own_lines_, mover == first_ ? ~colouring : colouring))
        return win_for(rule_ == LineRule::misere ? mover : opponent(mover));
    if (moves_.empty()) return rule_ == LineRule::maker_breaker ? Outcome::o_wins : Outcome::draw;
    return std::nullopt;
}

detail::RankedNode StoneRanking::expand(LayeredRank rank, detail::Needed /*needed*/) {
    constexpr std::uint64_t most_steps = 16;
    const bool has_shape = rank.layer == layer_ && rank.rank - first_rank_ < colourings_;
    if (!has_shape) enter_shape(rank);
    if (has_shape && rank.rank - rank_ <= most_steps) {
        for (; rank_ < rank.rank; ++rank_) colouring_ = next_set(colouring_);
    } else {
        rank_ = rank.rank;
        colouring_ = colouring_of(layer_, rank_ - first_rank_);
    }

    detail::RankedNode node{mover_in(layer_), outcome_of(colouring_), static_cast<Bits>(symmetries_.size()), {}};
    if (own_symmetries_.size() > 1) {
        const auto fixes = [&](const BitMap& symmetry) { return symmetry(colouring_) == colouring_; };
        node.members /= static_cast<Bits>(std::ranges::count_if(own_symmetries_, fixes));
    }
    if (node.outcome) return node;
    std::size_t next = 0;
    for (std::size_t i = 0; i < moves_.size(); ++i) {
        Bits least = ~Bits{0};
        for (; next < moves_[i].recolourings_end; ++next)
            least = std::min(least, recolourings_[next].map(colouring_) | recolourings_[next].added);
        children_[i] = {moves_[i].first_rank + rank_of_colouring(least), true, false};
    }
    node.children = std::span(children_).first(moves_.size());
    return node;
}

}  // namespace zermelo::games
