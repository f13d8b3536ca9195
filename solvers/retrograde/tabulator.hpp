#pragma once

#include "retrograde/passes.hpp"
#include "zermelo/detail/game.hpp"

// Retrograde analysis of all that follows from a position. Endless play is a draw. With the game's ranks it goes
// forward layer by layer and then back, with at most two layers in memory. Without them, a dictionary numbers the
// classes as one layer.
namespace zermelo::solvers {

struct TablePlan {
    const Game& game;
    Position start;
    Position origin;  // the table uses the symmetries that leave this as it is
    SearchOptions options;
    // For a table that is to be stored: what it is about, and where its work is kept. By default that is in memory.
    tablebase::Header header = {};
    std::filesystem::path work_file = {};
    std::function<void(std::string stage)> on_stage = nullptr;
};

// The positions do not fit in the memory. The budget has been stopped, and the message has an estimate.
class NoRoom : public Error {
public:
    using Error::Error;
};

// Both throw Stopped or NoRoom, and Error if the game breaks its contract.

// Its blocks lie in the work file.
tablebase::TableFile tabulate(const TablePlan& plan, Budget& budget);

// Only the forward pass.
LayerCensus count_classes(const TablePlan& plan, Budget& budget);

}  // namespace zermelo::solvers
