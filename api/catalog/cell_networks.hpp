#pragma once

#include "cells/cell_training.hpp"
#include "guidance/move_guide.hpp"

// Where line games meet their networks.
namespace zermelo::catalog {

// Which network `--weights` and `train` mean for a line game without gravity or misère. Other games have neither.
std::optional<solvers::CellTask> cell_task_of(const Game& game);

// Null if the game has no cell task. It must outlive them. Without a `network`, they have the built-in one.
std::shared_ptr<const solvers::MoveGuides> guides_of(const Game& game,
                                                     std::shared_ptr<const solvers::CellNetwork> network = nullptr);

// `game` must have a cell task. After it come other sizes, surfaces and rules, so that the weights serve all.
solvers::CellCourse course_of(const std::shared_ptr<const Game>& game);

}  // namespace zermelo::catalog
