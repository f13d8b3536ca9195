#include "search/solve.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "catalog/catalog.hpp"
#include "cli/checkpoint_file.hpp"
#include "cli/positions.hpp"
#include "cli/progress.hpp"
#include "cli/proofs.hpp"
#include "cli/quantities.hpp"
#include "cli/resources.hpp"
#include "cli/solution.hpp"
#include "zermelo/detail/move_list.hpp"

namespace zermelo::cli {
namespace {

using solvers::Proved;
using solvers::Stop;

std::string to_page(const Solution& solution) {
    const Game& game = solution.game;
    const std::vector<Move>& line = solution.result.line;
    std::string text = fmt::format("{}\n\n{}\n{}\n", game.spec(), game.draw(solution.position), say(solution));
    if (game.outcome(solution.position)) return text;
    if (!line.empty()) {
        text += fmt::format("Best move: {}\nLine:      {}{}\n", game.describe_move(line.front()),
                            detail::write_moves(game, line), solution.has_whole_line() ? "" : " ...");
    }
    return text + say_effort(solution);
}

std::string to_row(const Solution& solution) {
    const std::vector<Move>& line = solution.result.line;
    return fmt::format("{}\t{}{}\n", solution.game.write_position(solution.position), say(solution),
                       line.empty() ? "" : " Best move: " + solution.game.describe_move(line.front()));
}

std::string describe_progress(const Proved& proved, const solvers::SearchStatus& status) {
    std::string bounds = fmt::format("{}", fmt::join(names_of(proved.possible), "/"));
    if (proved.within != Question::unlimited) {
        bounds += fmt::format(" in {}..{}", proved.more_than + 1, proved.within);
    } else if (proved.more_than > 0) {
        bounds += fmt::format(" in {}+", proved.more_than + 1);
    }
    std::string root;
    if (status.moves > 0)
        root = fmt::format("move {} of {}", std::min(status.moves_settled + 1, status.moves), status.moves);
    if (status.root) root = fmt::format("pn {} dn {}", status.root->proof, status.root->disproof);
    return fmt::format("{}  {}  {}", write_bytes(status.memory), bounds, root);
}

// Adds the proof to the report, and returns why the work stopped.
Stop report_with_proof(const Invocation& call, const Solution& solution, solvers::Search& search,
                       const ProofOutput& output, Json json, const std::string& page) {
    ProofReport proof = output.write(search, solution.position, solution.result);
    if (call.trial) output.check(proof);
    const Stop stopped = proof.stopped != Stop::none ? proof.stopped : solution.result.stopped;
    json["stopped"] = json_of(stopped);
    json.update(proof.fields);
    call.console.report(json, fmt::format("{}Proof:     {}\n", page, proof.sentence));
    if (proof.failure) std::rethrow_exception(proof.failure);
    return stopped;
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
            stopped = report_with_proof(call, solution, *search, *proof_output, json, text);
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
