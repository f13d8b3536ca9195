#pragma once

#include <memory>
#include <vector>

#include "guidance/sample.hpp"
#include "zones/cell_network.hpp"

// Learns a CellNetwork from samples, in real numbers.
namespace zermelo::solvers {

// A position, with what a search has found there. Free cells with the same patterns form a group.
struct CellSample {
    struct Cell {
        std::uint16_t group = 0;
        bool is_move = false;  // whether it was worth a score
        float share = 0;       // of the target
    };

    std::vector<std::uint8_t> rows;         // of the network's first layer, group by group
    std::vector<std::uint8_t> group_sizes;  // in rows
    std::vector<Cell> cells;                // the free ones
    // For each kind of line, the free cells of one line after another.
    std::array<std::vector<std::uint16_t>, line_kinds> lines;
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

    // In bits: the error of the cost, plus the cross-entropy of the scores.
    float loss_of(const CellSample& sample) const;
    void add_gradient(const CellSample& sample, RealCellNetwork& gradient) const;
    // One step of Adam (Kingma and Ba 2015), by the sum of the gradients. It clears them.
    void step(std::span<RealCellNetwork> gradients, float rate);

private:
    RealCellNetwork weights_{}, means_{}, squares_{};
    float mean_bias_ = 1, square_bias_ = 1;
};

}  // namespace zermelo::solvers
