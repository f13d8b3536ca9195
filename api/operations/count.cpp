#include "graph/census.hpp"
#include "graph/perft.hpp"
#include "operations/results.hpp"

namespace zermelo::api {

Report<Count> run(Context& context, const GameRecord& record, const CountOptions& options) {
    solvers::Budget& budget = context.fresh_budget();
    const solvers::Heartbeat heartbeat(budget, [&] { context.report(budget); });
    Report<Count> count(context, record.end);
    try {
        solvers::Traversal traversal(context.game(), record.end, budget);
        if (options.perft) {
            count.perft = solvers::perft(traversal, *options.perft, context.memory.search).str();
            count.plies = options.perft;
            return count;
        }
        const solvers::Census census = solvers::take_census(traversal, context.memory.search);
        count.positions = census.positions.str();
        count.positions_up_to_symmetry = census.classes;
        count.symmetries_known = traversal.symmetry() != nullptr;
        count.games = (census.games[0] + census.games[1] + census.games[2]).str();
        for (const Outcome outcome : solvers::Proved::every_outcome)
            count.outcomes[outcome] = census.games[static_cast<std::size_t>(outcome)].str();
    } catch (const solvers::Stopped&) {
        count.stopped = stop_name(budget.stopped());
    }
    return count;
}

}  // namespace zermelo::api
