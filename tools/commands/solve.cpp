#include "search/solve.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "catalog/catalog.hpp"
#include "cli/checkpoint_file.hpp"
#include "cli/positions.hpp"
#include "cli/progress.hpp"
#include "cli/proofs.hpp"
#include "cli/resources.hpp"
#include "cli/solution.hpp"
#include "proof/prover.hpp"
#include "zermelo/detail/notation.hpp"

namespace zermelo::cli {
namespace {

using solvers::Proved;
using solvers::Stop;

std::string to_row(const Solution& solution) {
    const std::vector<Move>& line = solution.result.line;
    return fmt::format("{}\t{}{}\n", solution.game.write_position(solution.position), say(solution),
                       line.empty() ? "" : " Best move: " + solution.game.notation().describe_move(line.front()));
}

ExitCode run_solve(const Invocation& call) {
    const detail::Recipe recipe = read_recipe(call);
    const std::unique_ptr<Game> game = recipe.make();
    const solvers::Goal goal = solvers::goal_named(call.arguments.get_or_fallback(goal_option(solvers::Goal::value)));
    solvers::SearchOptions options = read_search_options(call, *game);
    std::optional<ProofOutput> proof_output;
    if (call.arguments.has("proof")) proof_output.emplace(call, recipe, options);
    std::optional<CheckpointFile> checkpoint;
    if (call.arguments.has("checkpoint")) checkpoint.emplace(call, recipe, options);
    if (!checkpoint && call.arguments.has("checkpoint-every")) throw Error("--checkpoint-every needs --checkpoint.");
    const std::unique_ptr<solvers::Search> search = catalog::make_search(*game, options);

    return answer_positions(call, *game, [&](const Position& position, solvers::Budget& budget) {
        search->clear();
        ProgressLine progress(budget);
        const auto observer = [&](const Proved& proved) { progress.show(describe_progress(proved, search->status())); };
        const Solution solution{*game,
                                position,
                                search->options(),
                                checkpoint ? checkpoint->solve(*search, position, goal, budget, observer)
                                           : solvers::solve(*search, position, goal, budget, observer),
                                budget.nodes(),
                                budget.seconds()};
        progress.erase();
        Json json = to_json(solution);
        std::string text = call.arguments.has("batch") ? to_row(solution) : to_page(solution);
        if (checkpoint) {
            json.update(checkpoint->fields());
            text += checkpoint->describe();
        }
        Stop stopped = solution.result.stopped;
        if (proof_output) {
            const auto write_steps = [&](auto&&... more) { return solvers::write_steps(*search, position, more...); };
            stopped = proof_output->report(solution, write_steps, json, text);
        } else {
            call.console.report(json, text);
        }
        if (checkpoint) checkpoint->throw_failure();
        return stopped;
    });
}

}  // namespace

Command solve_command() {
    return {"solve",
            "prove who wins, and show a line of best play",
            join({game_options(),
                  position_options(),
                  {goal_option(solvers::Goal::value), proof_option()},
                  checkpoint_options(),
                  solver_options(),
                  limit_options()}),
            "  zermelo solve --game torus3 --solver pns\n"
            "  zermelo solve --game plane3 --position XO./.X./... --goal distance\n"
            "  zermelo solve --game plane5:k=4 --moves \"c3 b2\" --json\n"
            "  zermelo solve --game plane4 --proof plane4.proof\n"
            "  zermelo solve --game torus7:k=5 --checkpoint torus7.checkpoint --time-limit 2m\n"
            "  zermelo solve --game ultimate --batch positions.txt --goal win --time-limit 30s\n",
            run_solve,
            {.answers = {"result", "possible", "plies", "winning_line"},
             .signature = {"nodes", "best_move", "line", "line_complete", "solver", "threads", "proof_nodes",
                           "proof_valid"},
             .tabled = {"result", "plies", "nodes", "proof_nodes", "proof_bytes", "proof_valid"},
             .measured = {"proof", "proof_bytes", "proof_seconds", "verify_seconds"}}};
}

}  // namespace zermelo::cli
