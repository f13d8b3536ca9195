#include "search/solve.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "catalog/catalog.hpp"
#include "cli/positions.hpp"
#include "cli/progress.hpp"
#include "cli/proofs.hpp"
#include "cli/quantities.hpp"
#include "cli/resources.hpp"
#include "zermelo/detail/move_list.hpp"

namespace zermelo::cli {
namespace {

using solvers::Proved;
using solvers::Stop;

// One position's result, and how it was reached.
struct Solution {
    const Game& game;
    const Position& position;
    const solvers::SearchOptions& options;
    solvers::Result result;
    std::uint64_t nodes;
    double seconds;

    bool has_whole_line() const { return game.outcome(detail::play_moves(game, position, result.line)).has_value(); }
};

Json to_json(const Solution& solution) {
    const Proved& proved = solution.result.proved;
    const std::vector<Move>& line = solution.result.line;
    Json json = identify(solution.game, solution.position);
    json["result"] = proved.outcome() ? Json(name(*proved.outcome())) : Json();
    json["possible"] = names_of(proved.possible);
    json["plies"] = proved.plies() ? Json(*proved.plies()) : Json();
    json["best_move"] = line.empty() ? Json() : Json(solution.game.write_move(line.front()));
    json["line"] = json_of(solution.game, line);
    json["line_complete"] = solution.has_whole_line();
    if (proved.plies() == 0) json["winning_line"] = solution.game.winning_line(solution.position);
    json["stopped"] = json_of(solution.result.stopped);
    json["solver"] = name(solution.options.solver);
    json["threads"] = solution.options.threads;
    json["nodes"] = solution.nodes;
    json["seconds"] = to_microseconds(solution.seconds);
    return json;
}

std::string say_finished(const Solution& solution, Outcome outcome) {
    if (outcome == Outcome::draw) return "The game is over: it is a draw.";
    const std::vector<std::string> line = solution.game.winning_line(solution.position);
    if (line.empty()) return fmt::format("The game is over: {} has won.", name(outcome));
    const Player last = opponent(solution.game.to_move(solution.position));
    const std::string how = outcome == win_for(last) ? " with" : fmt::format(", as {} completed", name(last));
    return fmt::format("The game is over: {} has won{} the line {}.", name(outcome), how, fmt::join(line, " "));
}

std::string say_proved(const Proved& proved, Player mover) {
    const std::optional<Outcome> outcome = proved.outcome();
    if (!outcome && proved.allows(win_for(mover))) return "The result is unknown.";
    if (!outcome)
        return fmt::format("{} cannot force a win: it is a draw, or {} wins.", name(mover), name(opponent(mover)));
    if (outcome == Outcome::draw) return "With best play it is a draw.";
    if (const auto plies = proved.plies())
        return fmt::format("{} wins in {}.", name(*outcome), write_count(*plies, "ply", "plies"));
    if (proved.within != Question::unlimited) {
        return fmt::format("{} wins in {} to {} plies.", name(*outcome), proved.more_than + 1, proved.within);
    }
    if (proved.more_than > 0) return fmt::format("{} wins, in {} plies or more.", name(*outcome), proved.more_than + 1);
    return fmt::format("{} wins with best play.", name(*outcome));
}

std::string say(const Solution& solution) {
    if (const auto outcome = solution.game.outcome(solution.position)) return say_finished(solution, *outcome);
    const Player mover = solution.game.to_move(solution.position);
    const Stop stopped = solution.result.stopped;
    return fmt::format("{} to move. {}{}", name(mover), say_proved(solution.result.proved, mover),
                       stopped == Stop::none ? "" : " " + explain(stopped));
}

std::string to_page(const Solution& solution) {
    const Game& game = solution.game;
    const std::vector<Move>& line = solution.result.line;
    std::string text = fmt::format("{}\n\n{}\n{}\n", game.spec(), game.draw(solution.position), say(solution));
    if (game.outcome(solution.position)) return text;
    if (!line.empty()) {
        text += fmt::format("Best move: {}\nLine:      {}{}\n", game.describe_move(line.front()),
                            detail::write_moves(game, line), solution.has_whole_line() ? "" : " ...");
    }
    return text + fmt::format("Effort:    {} in {}, by {} on {}\n", write_count(solution.nodes, "node", "nodes"),
                              write_seconds(solution.seconds), name(solution.options.solver),
                              write_count(solution.options.threads, "thread", "threads"));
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

Stop report_with_proof(const Invocation& call, const Solution& solution, solvers::Search& search,
                       const ProofOutput& output) {
    ProofReport proof = output.write(search, solution.position, solution.result);
    Json json = to_json(solution);
    if (call.trial) output.check(proof);
    const Stop stopped = proof.stopped != Stop::none ? proof.stopped : solution.result.stopped;
    json["stopped"] = json_of(stopped);
    json.update(proof.fields);
    call.console.report(json, fmt::format("{}Proof:     {}\n", to_page(solution), proof.sentence));
    if (proof.failure) std::rethrow_exception(proof.failure);
    return stopped;
}

Option goal_option() {
    return {"goal",
            "GOAL",
            "win: whether the side to move wins; value (default): win, draw or loss; distance: also in how many plies",
            {solvers::goal_names.begin(), solvers::goal_names.end()},
            "value"};
}

ExitCode run_solve(const Invocation& call) {
    const detail::Recipe recipe = read_recipe(call);
    const std::unique_ptr<Game> game = recipe.make();
    const solvers::Goal goal = solvers::goal_named(call.arguments.get_or_fallback(goal_option()));
    solvers::SearchOptions options = read_search_options(call, *game);
    std::optional<ProofOutput> proof_output;
    if (call.arguments.has("proof")) proof_output.emplace(call, recipe, options);
    const std::unique_ptr<solvers::Search> search = catalog::make_search(*game, options);

    return answer_positions(call, *game, [&](const Position& position, solvers::Budget& budget) {
        search->clear();
        ProgressLine progress(budget);
        const auto observer = [&](const Proved& proved) { progress.show(describe_progress(proved, search->status())); };
        const Solution solution{*game,
                                position,
                                search->options(),
                                solvers::solve(*search, position, goal, budget, observer),
                                budget.nodes(),
                                budget.seconds()};
        progress.erase();
        if (proof_output) return report_with_proof(call, solution, *search, *proof_output);
        call.console.report(to_json(solution), call.arguments.has("batch") ? to_row(solution) : to_page(solution));
        return solution.result.stopped;
    });
}

}  // namespace

Command solve_command() {
    return {
        "solve",
        "prove who wins, and show a line of best play",
        join({game_options(), position_options(), {goal_option(), proof_option()}, solver_options(), limit_options()}),
        "  zermelo solve --game torus3 --solver pns\n"
        "  zermelo solve --game plane3 --position XO./.X./... --goal distance\n"
        "  zermelo solve --game plane5:k=4 --moves \"c3 b2\" --json\n"
        "  zermelo solve --game plane4 --proof plane4.proof\n"
        "  zermelo solve --game ultimate --batch positions.txt --goal win --time-limit 30s\n",
        run_solve,
        {.answers = {"result", "possible", "plies", "winning_line"},
         .signature = {"nodes", "best_move", "line", "line_complete", "solver", "threads", "proof_nodes",
                       "proof_valid"},
         .tabled = {"result", "plies", "nodes", "proof_nodes", "proof_bytes", "proof_valid"},
         .measured = {"proof", "proof_bytes", "proof_seconds", "verify_seconds"}}};
}

}  // namespace zermelo::cli
