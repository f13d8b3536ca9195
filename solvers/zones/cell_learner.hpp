#pragma once

#include <memory>
#include <vector>

#include "guidance/sample.hpp"
#include "zones/cell_sample.hpp"

// Learns a CellNetwork from samples, in real numbers.
namespace zermelo::solvers {

using RealCellNetwork = CellLayers<float, float>;

class CellLearner {
public:
    // Without `first`, it begins with random weights.
    CellLearner(const CellNetwork* first, Dice& dice);

    CellNetwork rounded() const;

    // In bits: the error of the cost, plus the cross-entropy of the scores. The gradient weighs an error of the cost
    // more if the forecast is too low.
    float loss_of(const CellSample& sample) const;
    void add_gradient(const CellSample& sample, RealCellNetwork& gradient) const;
    // One step of Adam (Kingma and Ba 2015), by the sum of the gradients. It clears them.
    void step(std::span<RealCellNetwork> gradients, float rate);

private:
    RealCellNetwork weights_{}, means_{}, squares_{};
    float mean_bias_ = 1, square_bias_ = 1;
};

}  // namespace zermelo::solvers
