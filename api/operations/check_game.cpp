#include "check/check_game.hpp"

#include "operations/results.hpp"

namespace zermelo::api {

Report<GameCheck> run(Context& context, const GameRecord& record, const CheckGameOptions& options) {
    const Game& game = context.game();
    solvers::Budget& budget = context.fresh_budget();
    const solvers::Heartbeat heartbeat(budget, [&] { context.report(budget); });
    const solvers::GameCheck found =
        solvers::check_game(game, record.end, options.positions, budget, context.setup->recipe.kind.has_own_rules());

    Report<GameCheck> report(context, record.end);
    report.stopped = stop_name(budget.stopped());
    if (!found.faults.empty() || report.stopped.empty()) report.conforms = found.faults.empty();
    report.positions = found.positions;
    report.complete = found.is_complete;
    report.valued_positions = found.valued;
    report.cycle = written_moves(game, found.cycle);
    for (const solvers::Fault& fault : found.faults) {
        report.faults.push_back(
            {std::string(fault.kind), fault.message, written_moves(game, fault.moves), std::nullopt});
        if (fault.other_moves) report.faults.back().other_moves = written_moves(game, *fault.other_moves);
    }
    return report;
}

}  // namespace zermelo::api
