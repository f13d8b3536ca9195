#pragma once

#include <memory>
#include <vector>

#include "cells/cell_sample.hpp"

// Learns a CellNetwork from samples, in real numbers.
namespace zermelo::solvers {

using RealCellNetwork = CellLayers<float, float>;

class CellLearner {
public:
    // Without `first`, it begins with random weights.
    CellLearner(CellTask task, const CellNetwork* first, Dice& dice);

    CellNetwork rounded() const;

    // In bits. For zones it is the error of the cost, plus the cross-entropy of the scores. For moves it is the mean of
    // their errors.
    float loss_of(const CellSample& sample) const;
    void add_gradient(const CellSample& sample, RealCellNetwork& gradient) const;
    // One step of Adam (Kingma and Ba 2015), by the sum of the gradients. It clears them. The gates move at a share
    // of the rate.
    void step(std::span<RealCellNetwork> gradients, float rate, float gates_share = 1);

private:
    RealCellNetwork weights_, means_, squares_;
    float mean_bias_ = 1, square_bias_ = 1;
};

}  // namespace zermelo::solvers
