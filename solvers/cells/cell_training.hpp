#pragma once

#include "cells/cell_learner.hpp"
#include "guidance/training.hpp"

namespace zermelo::solvers {

using CellTrainingState = BasicTrainingState<CellNetwork>;

// Plays with a network until it has so many samples. It is called from several threads at once.
using CellSelfPlayer = std::function<std::vector<CellSample>(const CellNetwork&, Dice&, std::size_t samples)>;

// What to learn, and from which games. Most samples come from the first, or for `moves` a quarter. The others, of which
// there must be some, take turns to give the rest.
struct CellCourse {
    CellTask task;
    std::vector<CellSelfPlayer> games;
    std::size_t uses = 4;   // of each sample: the more it costs to make, the more
    float gates_share = 1;  // of the learning rate: the more lines pass signals to a cell, the less
};

// As `train`, but it begins with `first`, or with random weights if that is null. The threads change no weight.
CellTrainingState train_cells(const CellCourse& course, const TrainingPlan& plan, const CellNetwork* first,
                              Budget& budget, const std::function<void(const CellTrainingState&)>& report);

}  // namespace zermelo::solvers
