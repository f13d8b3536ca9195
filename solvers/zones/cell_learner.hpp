#pragma once

#include <memory>
#include <vector>

#include "guidance/sample.hpp"
#include "zones/cell_network.hpp"

// Learns a CellNetwork from samples, in real numbers.
namespace zermelo::solvers {

// A position, with what a search has found there. Cells with the same patterns are kept as one group.
struct CellSample {
    struct Group {
        std::uint8_t rows = 0;  // how many of the sample's are its own
        std::uint16_t cells = 0;
        std::uint16_t moves = 0;  // of those, the ones that were worth a score
        float share = 0;          // of the target, for all of them together
    };

    std::vector<std::uint8_t> rows;  // of the network's first layer, group by group
    std::vector<Group> groups;
    bool attacker_moves = false;
    float log_cost = 0;
    float policy_weight = 0;
};

using RealCellNetwork = CellLayers<float, float>;

class CellLearner {
public:
    // Without `first`, it begins with random weights.
    CellLearner(const CellNetwork* first, Dice& dice);

    CellNetwork rounded() const;

    // Returns the sample's loss, in bits: the error of the cost, plus the cross-entropy of the scores.
    float add_gradient(const CellSample& sample, RealCellNetwork& gradient) const;
    // One step of Adam (Kingma and Ba 2015), by the sum of the gradients. It clears them.
    void step(std::span<RealCellNetwork> gradients, float rate);

private:
    RealCellNetwork weights_{}, means_{}, squares_{};
    float mean_bias_ = 1, square_bias_ = 1;
};

}  // namespace zermelo::solvers
