#include "graph/census.hpp"
#include "graph/perft.hpp"
#include "operations/results.hpp"
#include "retrograde/tabulator.hpp"

namespace zermelo::api {
namespace {

void count_games(Report<Count>& count, const CountOptions& options, std::size_t memory, solvers::Budget& budget) {
    solvers::Traversal traversal(count.rules(), count.at, budget);
    if (options.perft) {
        count.perft = solvers::perft(traversal, *options.perft, memory).str();
        count.plies = options.perft;
        return;
    }
    count.symmetries_known = traversal.symmetry() != nullptr;
    const solvers::Census census = solvers::take_census(traversal, memory);
    count.positions = census.positions.str();
    count.positions_up_to_symmetry = census.classes;
    count.games = (census.games[0] + census.games[1] + census.games[2]).str();
    for (const Outcome outcome : solvers::Proved::every_outcome)
        count.outcomes[outcome] = census.games[static_cast<std::size_t>(outcome)].str();
}

void count_endless(Report<Count>& count, std::size_t memory, solvers::Budget& budget) {
    const solvers::LayerCensus census = count_classes(
        solvers::TablePlan{.game = count.rules(), .start = count.at, .origin = count.at, .options = {.memory = memory}},
        budget);
    count.positions = census.positions;
    count.positions_up_to_symmetry = census.classes;
    count.endless = true;
}

}  // namespace

Report<Count> run(Context& context, const GameRecord& record, const CountOptions& options) {
    Report<Count> count(context, record.end);
    const auto attempt = [&](const auto& work) {
        solvers::Budget& budget = context.fresh_budget();
        const solvers::Heartbeat heartbeat(budget, [&] { context.report(budget); });
        try {
            return work(budget);
        } catch (const solvers::NoRoom& refusal) {
            context.report(budget, {.warning = refusal.what()});
        } catch (const solvers::Stopped&) {
            // The budget has the reason.
        }
        count.stopped = stop_name(budget.stopped());
    };
    try {
        attempt([&](solvers::Budget& budget) { count_games(count, options, context.memory.search, budget); });
    } catch (const detail::EndlessPlay& play) {
        if (dynamic_cast<const detail::Cycle*>(&play) == nullptr && !context.setup->has_cycles()) throw;
        attempt([&](solvers::Budget& budget) { count_endless(count, context.memory.search, budget); });
    }
    return count;
}

}  // namespace zermelo::api
