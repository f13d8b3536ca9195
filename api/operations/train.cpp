#include <fmt/format.h>

#include "guidance/training.hpp"
#include "guidance/weights_file.hpp"
#include "operations/results.hpp"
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
    const solvers::TrainingPlan plan{options.positions, options.seed, context.search_options.threads,
                                     options.weights.empty() ? nullptr : context.search_options.network};
    solvers::Budget& budget = context.fresh_budget();
    const solvers::TrainingState state = train(context.game(), plan, budget, [&](const solvers::TrainingState& now) {
        context.report(budget,
                       {.positions = now.positions, .status = fmt::format("held-out loss {:.4f}", now.held_out_loss)});
    });
    // Weights that have learned nothing must not replace a file, unless they were asked for.
    const bool is_written = state.positions > 0 || budget.stopped() == solvers::Stop::none;
    if (is_written) detail::replace_file(options.out, write_weights(state.network, context.game()));
    return {context.game().spec(),
            is_written ? options.out.string() : "",
            stop_name(budget.stopped()),
            state.positions,
            options.seed,
            state.held_out_loss,
            detail::to_microseconds(budget.seconds())};
}

}  // namespace zermelo::api
