// By the birthday paradox. Two random games meet at a given ply with a chance of at least 1 in N, if that ply has N
// classes. So if few pairs of games meet, N is large. The bound is cautious, since random play favours some positions.

#include "retrograde/size_estimate.hpp"

#include <xxhash.h>

#include <algorithm>

#include "graph/playout.hpp"
#include "graph/traversal.hpp"

namespace zermelo::solvers {
namespace {

// With so few classes, the pairs that meet would be at least twice as many on average, and ten more.
std::uint64_t bound_from(std::vector<std::uint64_t>& hashes) {
    std::ranges::sort(hashes);
    std::uint64_t meetings = 0;
    for (std::size_t i = 1, run = 0; i < hashes.size(); ++i) meetings += run = hashes[i] == hashes[i - 1] ? run + 1 : 0;
    return hashes.size() * (hashes.size() - 1) / 2 / (2 * meetings + 10);
}

}  // namespace

std::uint64_t least_classes(Classes& classes, const Position& start, std::uint64_t enough, Budget& budget) {
    constexpr int spacing = 4;
    std::array<std::vector<std::uint64_t>, 12> samples;  // of every fourth ply
    const auto add = [&](const Position& position, int ply, const std::vector<Move>& /*moves*/) {
        if (ply == 0 || ply % spacing != 0) return;
        const AnyKey key = classes.key_of(position).value_or(AnyKey{});
        samples[ply / spacing - 1].push_back(XXH3_64bits(key.data(), sizeof key));
    };
    std::mt19937 random(1);
    std::uint64_t bound = 0;
    for (std::size_t games = 128, played = 0;; games *= 2) {
        for (; played < games; ++played) {
            play_randomly(classes.game(), start, spacing * static_cast<int>(samples.size()) + 1, random, add);
            if (!budget.poll()) throw Stopped();
        }
        const std::uint64_t before = std::exchange(bound, 0);
        for (std::vector<std::uint64_t>& hashes : samples) bound = std::max(bound, bound_from(hashes));
        if (2 * bound <= 3 * before || bound > enough) return bound;
    }
}

}  // namespace zermelo::solvers
