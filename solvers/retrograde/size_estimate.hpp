#pragma once

#include "retrograde/classes.hpp"
#include "retrograde/passes.hpp"

namespace zermelo::solvers {

// What is known of the memory that a table takes, so that one which cannot fit is refused early. Sizes are in bytes.
class SizeEstimate {
public:
    SizeEstimate() = default;
    // There are no `layer_sizes` if the game has no ranks. `dictionary_bytes` are for each class, or 0 if ranks are
    // used.
    SizeEstimate(std::vector<std::uint64_t> layer_sizes, std::size_t symmetries, std::size_t dictionary_bytes)
        : layer_sizes_(std::move(layer_sizes)), symmetries_(symmetries), dictionary_bytes_(dictionary_bytes) {}

    // False if a sample of random games shows that it almost surely does not. Throws Stopped.
    bool may_fit(Classes& classes, const Position& start, std::size_t memory, Budget& budget);

    // For a layer that is complete. Returns the least that the backward pass will take for it.
    std::size_t note(const Layer& layer, const LayerCensus& census);

    // The message of a refusal.
    std::string explain(const Game& game, std::size_t memory, std::uint64_t in_dictionary) const;

private:
    double bytes_per_class() const { return static_cast<double>(std::max(dictionary_bytes_, sizeof(tablebase::Code))); }
    double bytes_by_ranks() const;

    std::vector<std::uint64_t> layer_sizes_;
    std::size_t symmetries_ = 1;
    std::size_t dictionary_bytes_ = 0;
    std::uint64_t sampled_ = 0;   // classes
    int last_layer_ = -1;         // of those that are noted
    std::size_t last_bytes_ = 0;  // the most that it takes
    std::size_t most_bytes_ = 0;  // and that any takes
};

}  // namespace zermelo::solvers
