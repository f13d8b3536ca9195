// The sample uses the birthday paradox. Two random games meet at a given ply with a chance of at least 1 in N, if that
// ply has N classes. So if few pairs of games meet, N is large. The bound is cautious, since random play favours some
// positions.

#include "retrograde/size_estimate.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <numeric>

#include "graph/playout.hpp"
#include "zermelo/detail/memory_cap.hpp"
#include "zermelo/detail/quantities.hpp"

namespace zermelo::solvers {
namespace {

// With so few classes, the pairs that meet would be at least twice as many on average, and ten more.
std::uint64_t bound_from(std::vector<std::uint64_t>& hashes) {
    std::ranges::sort(hashes);
    std::uint64_t meetings = 0;
    for (std::size_t i = 1, run = 0; i < hashes.size(); ++i) meetings += run = hashes[i] == hashes[i - 1] ? run + 1 : 0;
    return hashes.size() * (hashes.size() - 1) / 2 / (2 * meetings + 10);
}

// It samples until the bound has stopped growing, or is above `enough`.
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

std::string say_roughly(double count) {
    for (const auto& [unit, word] :
         {std::pair{1e12, "trillion"}, {1e9, "billion"}, {1e6, "million"}, {1e3, "thousand"}}) {
        if (count >= unit) return fmt::format("{:.{}f} {}", count / unit, count < 10 * unit ? 1 : 0, word);
    }
    return fmt::format("{:.0f}", count);
}

}  // namespace

bool SizeEstimate::may_fit(Classes& classes, const Position& start, std::size_t memory, Budget& budget) {
    const auto fitting = static_cast<std::uint64_t>(static_cast<double>(memory) / bytes_per_class());
    if (dictionary_bytes_ == 0 && std::ranges::max(layer_sizes_) / symmetries_ <= fitting) return true;
    // Without ranks the sample is the only estimate, so it goes a little further.
    sampled_ = least_classes(classes, start, layer_sizes_.empty() ? 16 * fitting : fitting, budget);
    return sampled_ <= fitting;
}

std::size_t SizeEstimate::note(const Layer& layer, const LayerCensus& census) {
    const std::size_t own = layer.bytes() + census.classes * sizeof(tablebase::Code);
    // A layer with inner moves is in memory along with the next, which is taken to be as large.
    const std::size_t bytes = census.inner_moves == 0 ? own : 2 * own + memory_for_inner_moves(census);
    most_bytes_ = std::max(most_bytes_, bytes);
    if (layer.number() > last_layer_) std::tie(last_layer_, last_bytes_) = std::pair(layer.number(), bytes);
    return own;
}

// The layers that are not yet walked are taken to be as full as the last that is, or before any as full as can be.
double SizeEstimate::bytes_by_ranks() const {
    const auto largest =
        static_cast<double>(std::ranges::max(std::span(layer_sizes_).subspan(std::max(last_layer_, 0))));
    if (last_layer_ < 0) return largest / static_cast<double>(symmetries_) * (sizeof(tablebase::Code) + 1);
    const double growth = largest / static_cast<double>(layer_sizes_[last_layer_]);
    return std::max(static_cast<double>(most_bytes_), growth * static_cast<double>(last_bytes_));
}

std::string SizeEstimate::explain(const Game& game, std::size_t memory, std::uint64_t in_dictionary) const {
    const auto cap_for = [&](double bytes) {
        const double with_margin = 1.25 * std::max(bytes, static_cast<double>(memory));
        return detail::write_bytes(static_cast<std::size_t>(std::min(with_margin, 1e18)) + detail::program_memory);
    };
    const std::string opening = fmt::format("the positions of {} do not fit in the memory cap.", game.spec());
    const auto classes = static_cast<double>(std::max(sampled_, in_dictionary));
    if (dictionary_bytes_ != 0 && last_layer_ >= 0) {
        return fmt::format("{} There are {} up to symmetry, which need a --memory of about {}.", opening,
                           say_roughly(classes),
                           cap_for(classes * bytes_per_class() + static_cast<double>(most_bytes_)));
    }
    if (layer_sizes_.empty()) {
        return fmt::format("{} There are over {}, and perhaps very many more, so they need a --memory of over {}.",
                           opening, say_roughly(classes), cap_for(classes * bytes_per_class()));
    }
    return fmt::format("{} There may be up to {}, which would need a --memory of about {}.", opening,
                       say_roughly(std::accumulate(layer_sizes_.begin(), layer_sizes_.end(), 0.0)),
                       cap_for(bytes_by_ranks()));
}

}  // namespace zermelo::solvers
