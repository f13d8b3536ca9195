#pragma once

#include "guidance/training.hpp"
#include "zones/cell_learner.hpp"

namespace zermelo::solvers {

using CellTrainingState = BasicTrainingState<CellNetwork>;

// Plays with a network until it has so many samples. It is called from several threads at once.
using CellSelfPlayer = std::function<std::vector<CellSample>(const CellNetwork&, Dice&, std::size_t samples)>;

// As `train`, but it begins with `first`, or with random weights if that is null. The threads change no weight. The
// first of the `games` gives three quarters of the samples, and any others take turns to give the rest.
CellTrainingState train_cells(std::span<const CellSelfPlayer> games, const TrainingPlan& plan, const CellNetwork* first,
                              Budget& budget, const std::function<void(const CellTrainingState&)>& report);

}  // namespace zermelo::solvers
