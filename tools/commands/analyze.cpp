#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "catalog/catalog.hpp"
#include "cli/analysis.hpp"
#include "cli/positions.hpp"
#include "cli/progress.hpp"
#include "cli/quantities.hpp"
#include "cli/resources.hpp"
#include "zermelo/detail/drawing.hpp"
#include "zermelo/detail/move_list.hpp"
#include "zermelo/detail/notation.hpp"
#include "zermelo/error.hpp"

namespace zermelo::cli {
namespace {

using solvers::MoveValue;

// Best first: a quick win, a slow one, a draw, what is open, a slow loss, a quick one.
std::pair<int, int> standing_of(const MoveValue& value, Player mover, std::optional<int> estimate) {
    const int plies = value.proved.plies().value_or(detail::max_plies);
    if (value.proved.outcome() == win_for(mover)) return {0, plies};
    if (value.proved.outcome() == Outcome::draw) return {2, 0};
    if (value.proved.outcome()) return {4, -plies};
    return {value.proved.allows(win_for(opponent(mover))) ? 3 : 1, -estimate.value_or(0)};
}

// Moves that are alike share a line.
std::string list_values(const Solution& solution, const std::vector<MoveValue>& values, solvers::Evaluator& evaluator) {
    const Game& game = solution.game;
    const Player mover = game.to_move(solution.position);
    std::map<std::pair<std::pair<int, int>, std::string>, std::vector<std::string>> groups;
    for (const MoveValue& value : values) {
        const std::optional<int> estimate = estimate_of(game, solution.position, value, evaluator);
        const std::string words = fmt::format("{} {}{}", value.is_best ? '*' : ' ', say_value(value.proved, mover),
                                              estimate ? fmt::format(", estimate {:+}", *estimate) : "");
        groups[{standing_of(value, mover, estimate), words}].push_back(game.notation().describe_move(value.move));
    }
    std::size_t width = 0;
    for (const auto& [kind, moves] : groups) width = std::max(width, kind.second.size());
    std::string text;
    for (const auto& [kind, moves] : groups)
        text += fmt::format("{:<{}}   {}\n", kind.second, width, fmt::join(moves, ", "));
    return text;
}

std::string analysis_page(const Solution& solution, const std::vector<MoveValue>& values,
                          solvers::Evaluator& evaluator) {
    const Game& game = solution.game;
    if (values.empty())
        return fmt::format("{}\n\n{}\n{}\n", game.spec(), game.drawing().draw(solution.position), say(solution));
    const Player mover = game.to_move(solution.position);
    Notes notes;
    for (const MoveValue& value : values) notes[value.move] = note_of(value.proved, mover) + (value.is_best ? "*" : "");
    std::string picture = game.drawing().draw_notes(solution.position, notes);
    if (picture.empty()) {
        picture = game.drawing().draw(solution.position);
    } else {
        const bool has_no = std::ranges::any_of(notes, [](const auto& note) { return note.second == "N"; });
        picture += fmt::format("\nFor {}: W wins, D draws, L loses, in so many plies; {}? is open; * is best.\n",
                               name(mover), has_no ? "N does not win; " : "");
    }
    std::string text = fmt::format("{}\n\n{}\n{}\n\n{}\n", game.spec(), picture, say(solution),
                                   list_values(solution, values, evaluator));
    if (!solution.result.line.empty()) {
        text += fmt::format("Line:      {}{}\n", detail::write_moves(game, solution.result.line),
                            solution.has_whole_line() ? "" : " ...");
    }
    return text + say_effort(solution);
}

std::string analysis_row(const Solution& solution, const std::vector<MoveValue>& values) {
    std::string text = fmt::format("{}\t{}", solution.game.write_position(solution.position), say(solution));
    for (const MoveValue& value : values) {
        text += fmt::format(" {}={}{}", solution.game.write_move(value.move),
                            note_of(value.proved, solution.game.to_move(solution.position)), value.is_best ? "*" : "");
    }
    return text + '\n';
}

ExitCode report_evaluations(const Invocation& call, const Game& game, solvers::Evaluator& evaluator) {
    return answer_positions(call, game, [&](const Position& position, solvers::Budget& /*budget*/) {
        Json json = identify(game, position);
        json["estimate"] = json["stopped"] = nullptr;
        const std::string subject = call.arguments.has("batch") ? game.write_position(position) + '\t' : "";
        if (game.outcome(position)) {
            call.console.report(json, subject + say_finished(game, position) + '\n');
            return solvers::Stop::none;
        }
        const std::optional<Evaluation> evaluation = evaluator(position);
        if (!evaluation) {
            throw Error(fmt::format(
                "{} has no evaluation. A plugin's game gets one from evaluate(), or from --weights.", game.spec()));
        }
        json["estimate"] = evaluation->for_mover;
        call.console.report(json, fmt::format("{}Estimate for {}, who moves: {:+}. It is not proved.\n", subject,
                                              name(game.to_move(position)), evaluation->for_mover));
        return solvers::Stop::none;
    });
}

std::string say_outcomes(const solvers::Proved& proved) {
    std::vector<std::string> words;
    for (const Outcome outcome : proved.possible) {
        words.push_back(outcome == Outcome::draw ? "a draw" : fmt::format("{} wins", name(outcome)));
    }
    return words.size() == 3 ? "unknown" : fmt::to_string(fmt::join(words, " or "));
}

ExitCode report_review(const Invocation& call, solvers::Search& search) {
    const Game& game = search.game();
    call.arguments.allow_one_of({"review", "batch"});
    const GameRecord record = read_record(call.arguments, game);
    if (record.moves.empty()) throw Error("--review needs a game to go through. Add --moves.");
    solvers::Limits limits = read_limits(call.arguments);
    limits.interrupt = call.interrupt();
    const solvers::Budget clock;
    const solvers::Review review = solvers::review(search, record.start, record.moves, limits);

    Json json = identify(game, record.end(game));
    json.update(json_of(review.moves.back().after));
    std::string text = fmt::format("{}\n\n{}\nAt the start: {}.\n", game.spec(), game.drawing().draw(record.end(game)),
                                   say_outcomes(review.moves.front().before));
    std::vector<std::string> mistakes;
    std::size_t open = 0;
    for (const solvers::ReviewedMove& move : review.moves) {
        const std::optional<bool> is_mistake = move.is_mistake();
        const std::size_t ply = json["review"].size() + 1;
        json["review"].push_back({{"ply", ply},
                                  {"player", name(move.mover)},
                                  {"move", game.write_move(move.move)},
                                  {"before", json_of(move.before)["result"]},
                                  {"after", json_of(move.after)["result"]},
                                  {"mistake", is_mistake ? Json(*is_mistake) : Json()},
                                  {"better", move.best ? Json(game.write_move(*move.best)) : Json()}});
        text += fmt::format("{:>4}. {} {:<12} {}", ply, name(move.mover), game.notation().describe_move(move.move),
                            say_outcomes(move.after));
        open += is_mistake ? 0 : 1;
        if (is_mistake.value_or(false)) {
            mistakes.push_back(fmt::format("move {} ({} {})", ply, name(move.mover), game.write_move(move.move)));
            const bool had_won = move.before.outcome() == win_for(move.mover);
            text +=
                fmt::format("   <- threw away {}{}", had_won ? "the win" : "the draw",
                            move.best ? fmt::format("; {} keeps it", game.notation().describe_move(*move.best)) : "");
        }
        text += '\n';
    }
    if (!mistakes.empty()) text += fmt::format("\nMistakes: {}.\n", fmt::join(mistakes, ", "));
    if (mistakes.empty() && open == 0) text += "\nNo move threw value away.\n";
    if (open != 0)
        text +=
            fmt::format("\n{} could not be judged. {}\n", write_count(open, "move", "moves"), explain(review.stopped));
    json["stopped"] = json_of(review.stopped);
    json["nodes"] = review.nodes;
    json["seconds"] = to_microseconds(clock.seconds());
    call.console.report(json, text);
    return review.stopped == solvers::Stop::none ? ExitCode::answered : ExitCode::stopped;
}

ExitCode run_analyze(const Invocation& call) {
    const std::unique_ptr<Game> game = read_game(call);
    call.arguments.allow_one_of({"review", "evaluate", "goal"});
    const solvers::Goal goal =
        solvers::goal_named(call.arguments.get_or_fallback(goal_option(solvers::Goal::distance)));
    const std::unique_ptr<solvers::Search> search = catalog::make_search(*game, read_search_options(call, *game));
    if (call.arguments.has("review")) return report_review(call, *search);
    solvers::Evaluator evaluator(*game, search->options());
    if (call.arguments.has("evaluate")) return report_evaluations(call, *game, evaluator);

    return answer_positions(call, *game, [&](const Position& position, solvers::Budget& budget) {
        search->clear();
        ProgressLine progress(budget);
        const solvers::Analysis analysis =
            analyze(*search, position, goal, budget, [&](const solvers::Analysis& so_far) {
                const auto known = std::ranges::count_if(
                    so_far.moves, [](const MoveValue& value) { return value.proved.outcome().has_value(); });
                progress.show(fmt::format("{} of {} moves known", known, so_far.moves.size()));
            });
        progress.erase();
        const Solution solution{*game, position, search->options(), analysis.result, budget.nodes(), budget.seconds()};
        Json json = to_json(solution);
        json["moves"] = json_of(*game, position, analysis, evaluator);
        call.console.report(json, call.arguments.has("batch") ? analysis_row(solution, analysis.moves)
                                                              : analysis_page(solution, analysis.moves, evaluator));
        return analysis.result.stopped;
    });
}

}  // namespace

Command analyze_command() {
    return {"analyze", "show every move's result on the board, or the mistakes of a game",
            join({game_options(),
                  position_options(),
                  {goal_option(solvers::Goal::distance),
                   {"review", "", "go through --moves, and name each move that threw value away"},
                   {"evaluate", "", "only print the evaluation, which is an estimate"}},
                  solver_options(),
                  limit_options()}),
            "  zermelo analyze --game plane3 --position XO./.X./...\n"
            "  zermelo analyze --game plane3 --moves \"4 1 7 0 2\" --review\n"
            "  zermelo analyze --game ultimate --position-file board.txt --last-move C/NW --time-limit 10s\n"
            "  zermelo analyze --game gomoku --moves h8 --evaluate\n",
            run_analyze};
}

}  // namespace zermelo::cli
