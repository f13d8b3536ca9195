#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/draft_file.hpp"
#include "cli/positions.hpp"
#include "cli/quantities.hpp"
#include "cli/resources.hpp"
#include "cli/weights.hpp"
#include "guidance/training.hpp"
#include "guidance/weights_file.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::cli {
namespace {

Option training_size_option() {
    return {"positions", "N", "how many to learn from (default 10000000)", {}, "10000000"};
}

Option seed_option() { return {"seed", "N", "of the first weights and of the games (default 1)", {}, "1"}; }

solvers::TrainingPlan read_training_plan(const Arguments& arguments, const Game& game) {
    constexpr std::uint64_t most_positions = 1'000'000'000'000;
    return {detail::read_number(arguments.get_or_fallback(training_size_option()), "--positions", 0, most_positions),
            detail::read_number(arguments.get_or_fallback(seed_option()), "--seed", 0, solvers::without_end),
            read_threads(arguments), read_weights(arguments, game)};
}

ExitCode run_train(const Invocation& call) {
    const detail::Recipe recipe = read_recipe(call);
    const std::unique_ptr<Game> game = recipe.make();
    require_features(*game);
    const solvers::TrainingPlan plan = read_training_plan(call.arguments, *game);
    const std::string path = call.arguments.get("out").value_or("");
    if (path.empty() || path == "-") throw Error("train needs --out, with the name of the file to write.");
    refuse_to_replace("--out", path, recipe.files);
    // A file that cannot be written is refused now, and not when the work is done.
    static_cast<void>(DraftFile(path));

    solvers::Budget budget({.seconds = read_limits(call.arguments).seconds, .interrupt = call.interrupt()});
    const solvers::TrainingState state = solvers::train(*game, plan, budget, [&](const solvers::TrainingState& now) {
        Console::tell(fmt::format("[{}] {}, held-out loss {:.4f}", write_seconds(budget.seconds()),
                                  write_count(now.positions, "position", "positions"), now.held_out_loss));
    });
    // Weights that have learned nothing must not replace a file, unless they were asked for.
    const bool is_written = state.positions > 0 || budget.stopped() == solvers::Stop::none;
    if (is_written) {
        DraftFile file(path);
        file.write(solvers::write_weights(state.network, *game));
        file.commit();
    }

    const double seconds = budget.seconds();
    call.console.report(
        {{"game", game->spec()},
         {"weights", is_written ? Json(path) : Json()},
         {"positions", state.positions},
         {"seed", plan.seed},
         {"held_out_loss", state.held_out_loss},
         {"stopped", json_of(budget.stopped())},
         {"seconds", to_microseconds(seconds)}},
        fmt::format("{}\n\nLearned from {} in {}.{}\nHeld-out loss: {:.4f}\nWeights:       {}\n", game->spec(),
                    write_count(state.positions, "position", "positions"), write_seconds(seconds),
                    budget.stopped() == solvers::Stop::none ? "" : " " + explain(budget.stopped()), state.held_out_loss,
                    is_written ? path : "none are written"));
    return budget.stopped() == solvers::Stop::none ? ExitCode::answered : ExitCode::stopped;
}

}  // namespace

Command train_command() {
    const Options own{{.name = "out", .value = "FILE", .help = "where to write the weights", .is_output = true},
                      training_size_option(),
                      seed_option(),
                      {"weights", "FILE", "begin with these weights, and not with random ones"},
                      {"threads", "N", "it uses up to 4, and their number changes no weight (default: all cores)"},
                      {"time-limit", "TIME", "stop early, and write what is learned; such as 30s or 5m"}};
    return {"train", "learn a game's search guidance from self-play", join({game_options(), own}),
            "  zermelo train --game ultimate --out mine.weights\n"
            "  zermelo train --game ultimate:rules=playable --weights mine.weights --seed 2 --out playable.weights\n"
            "  zermelo solve --game ultimate --weights mine.weights --batch positions.txt\n",
            run_train};
}

}  // namespace zermelo::cli
