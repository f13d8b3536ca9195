#include "catalog/cell_networks.hpp"
#include "cells/cell_weights.hpp"
#include "guidance/training.hpp"
#include "guidance/weights_file.hpp"
#include "operations/results.hpp"
#include "operations/weights_trial.hpp"
#include "zermelo/detail/safe_file.hpp"

namespace zermelo::api {

Context check(SharedSetup setup, const Request<TrainOptions>& request) {
    require_features(*setup->game);
    Context context(std::move(setup), request);
    if (request.options.out.empty()) throw Error("train needs --out, with the name of the file to write.");
    context.check_output("out", request.options.out);
    return context;
}

Training run(Context& context, const GameRecord& /*record*/, const TrainOptions& options) {
    const solvers::SearchOptions& given = context.search_options;
    solvers::Budget& budget = context.fresh_budget();
    const auto report = [&](const auto& now) { context.report(budget, {.positions = now.positions}); };
    const auto finish = [&](const auto& state, const std::string& weights) {
        // Weights that have learned nothing must not replace a file, unless they were asked for.
        const bool is_written = state.positions > 0 || budget.stopped() == solvers::Stop::none;
        if (is_written) detail::replace_file(options.out, weights);
        const double seconds = detail::to_microseconds(budget.seconds());
        if (is_written) context.choose_weights(options.out);
        const NodeRatio measured = is_written ? measure_weights(context, options.seed) : NodeRatio();
        return Training{context.game().spec(),
                        is_written ? options.out.string() : "",
                        stop_name(budget.stopped()),
                        state.positions,
                        options.seed,
                        state.held_out_loss,
                        seconds,
                        measured.ratio,
                        measured.samples};
    };
    const solvers::TrainingPlan plan{options.positions,
                                     options.seed,
                                     given.threads,
                                     options.weights.empty() ? nullptr : given.network,
                                     {.random_games = options.random_games}};
    if (catalog::cell_task_of(context.game())) {
        if (options.random_games != 0)
            throw Error("--random-games does not apply to a line game, which learns from random openings.");
        const solvers::CellTrainingState state = train_cells(catalog::course_of({context.setup, &context.game()}), plan,
                                                             given.cell_network.get(), budget, report);
        return finish(state, write_cell_weights(state.network));
    }
    const solvers::TrainingState state = train(context.game(), plan, budget, report);
    return finish(state, write_weights(state.network, context.game()));
}

}  // namespace zermelo::api
