#pragma once

#include "guidance/training.hpp"
#include "zones/cell_learner.hpp"

namespace zermelo::solvers {

struct CellTrainingState {
    CellNetwork network;
    std::uint64_t positions = 0;
    double held_out_loss = 0;
};

// Plays with a network until it has so many samples. It is called from several threads at once.
using CellSelfPlayer = std::function<std::vector<CellSample>(const CellNetwork&, Dice&, std::size_t samples)>;

// As `train`, but it begins with `first`, or with random weights if that is null. The threads change no weight.
CellTrainingState train_cells(const CellSelfPlayer& play, const TrainingPlan& plan, const CellNetwork* first,
                              Budget& budget, const std::function<void(const CellTrainingState&)>& report);

}  // namespace zermelo::solvers
