#include "commands.hpp"

#include <fmt/format.h>

#include "answering.hpp"
#include "process.hpp"
#include "text/table_export.hpp"
#include "zermelo/detail/quantities.hpp"

namespace zermelo::cli {
namespace {

using api::Context;
using api::GameRecord;
using api::Request;

// Of a command that can print a table.
template <class Options>
struct RowRequest : Request<Options> {
    bool csv = false;

    // Nothing without --csv.
    std::vector<std::string> csv_fields(std::vector<std::string> own) const {
        own.insert(own.begin(), {"position", "to_move"});
        own.insert(own.end(), {"stopped", "error"});
        return csv ? own : std::vector<std::string>();
    }
};

template <class Options>
void describe(RowRequest<Options>& request, api::Form& form) {
    api::describe(request, form);
    form.flag(request.csv, "csv", "print CSV: a batch's own columns, and then the results");
    form.allow_one_of({"csv", "json"});
    form.allow_one_of({"csv", "review"});
}

std::vector<std::string> with_score(std::vector<std::string> fields, const std::string& goal) {
    if (solvers::goal_named(goal) == solvers::Goal::score) fields.insert(fields.begin(), "score");
    return fields;
}

std::vector<std::string> result_fields(const SolveOptions& options) {
    std::vector<std::string> fields{"result",         "possible", "plies", "best_move",
                                    "best_move_name", "line",     "nodes", "seconds"};
    if (options.within) fields.insert(fields.begin(), "wins");
    return with_score(fields, options.goal);
}

std::vector<std::string> result_fields(const AnalyzeOptions& options) {
    if (options.evaluate) return {"estimate"};
    return with_score({"result", "possible", "plies", "best_moves", "best_move_names", "nodes", "seconds"},
                      options.goal);
}

// `solve` and `analyze`, whose batches have a row for each position.
template <class Options>
ExitCode run_search(const Call& call) {
    const auto request = read_request<RowRequest<Options>>(call);
    Context context = prepare(*call.catalog, request);
    const auto answer = [&](Context& lane, const GameRecord& record) {
        const auto result = run(lane, record, request.options);
        Output output =
            output_of(call, result, [&] { return request.input.batch.empty() ? page_of(result) : row_of(result); });
        if constexpr (requires { result.failure; }) {
            if (!result.failure.empty()) return Output{output.text, ExitCode::bad_input, result.failure, output.report};
        } else if (request.csv) {
            api::add_best_moves(output.report, result);
        }
        return output;
    };
    return answer_positions(context, answer, Pace::side_by_side, request.csv_fields(result_fields(request.options)));
}

// Part of a count is worth nothing, so one that is stopped prints no number.
Output output_of_count(const Call& call, const auto& result, const std::string& page) {
    const bool needs_row = !result.stopped.empty() && call.given.contains("batch");
    Output output = output_of(call, result, [&] { return needs_row ? "stopped\n" : page; });
    if (!result.stopped.empty()) output.complaint = "not finished. " + api::explain(result.stopped);
    return output;
}

ExitCode run_count(const Call& call) {
    const auto request = read_request<RowRequest<CountOptions>>(call);
    Context context = prepare(*call.catalog, request);
    const auto answer = [&](Context& /*same*/, const GameRecord& record) {
        const api::Report<Count> count = run(context, record, request.options);
        return output_of_count(call, count, page_of(count));
    };
    return answer_positions(context, answer, Pace::in_turn,
                            request.options.perft
                                ? request.csv_fields({"plies", "perft"})
                                : request.csv_fields({"positions", "positions_up_to_symmetry", "games"}));
}

Output list_games(const Call& call, Context& context, const Position& start, const LinesOptions& options) {
    api::LineCursor cursor(context, start, options);
    while (const std::vector<Move>* moves = cursor.next()) {
        if (call.wants_json()) {
            api::Json json = json_of(cursor.listing());
            json.erase("stopped");
            shell::write(api::json_text(json) + '\n');
        } else {
            shell::write(api::row_of(context.game(), *moves));
        }
        shell::require_reader();
    }
    return cursor.listing().stopped.empty() ? Output() : output_of_count(call, cursor.listing(), "");
}

ExitCode run_lines(const Call& call) {
    auto request = read_request<RowRequest<LinesOptions>>(call);
    if (api::asks_for_list(request.options)) {
        if (request.csv) throw Error("--csv prints one row for each position. Add --count, --index or --rank.");
        // What is found must not wait in the buffer for a slow search of what follows.
        request.options.progress = [](const Progress& /*progress*/) {
            shell::flush();
            shell::require_reader();
        };
    }
    Context context = prepare(*call.catalog, request);
    const auto answer = [&](Context& /*same*/, const GameRecord& record) {
        if (api::asks_for_list(request.options)) return list_games(call, context, record.end, request.options);
        const api::Listed listing = run(context, record, request.options);
        return output_of_count(call, listing, page_of(listing, request.options.rank.has_value()));
    };
    return answer_positions(
        context, answer, Pace::in_turn,
        request.options.count ? request.csv_fields({"count"}) : request.csv_fields({"index", "line", "result"}));
}

struct TreeRequest : Request<TreeOptions> {
    std::string format = "text";
};

void describe(TreeRequest& request, api::Form& form) {
    api::describe(request, form);
    form.choice(request.format, {"format", "FORMAT", "text, dot, or svg by Graphviz"}, {"text", "dot", "svg"},
                "format");
    form.allow_one_of({"format", "json"});
}

std::string svg_of(const std::string& dot) {
    try {
        const Finished finished = Process({"dot", "-Tsvg"}, dot).wait();
        if (finished.exit_code != 0) throw Error(fmt::format("Graphviz failed: {}", detail::trim(finished.err)));
        return finished.out;
    } catch (const std::system_error& error) {
        throw Error(fmt::format("cannot run Graphviz ({}). Install graphviz, or use --format dot.", error.what()));
    }
}

ExitCode run_tree(const Call& call) {
    const auto request = read_request<TreeRequest>(call);
    Context context = prepare(*call.catalog, request);
    return answer_positions(context, [&](Context& /*same*/, const GameRecord& record) {
        const auto tree = run(context, record, request.options);
        if (request.format == "text") return output_of(call, tree, [&] { return page_of(tree); });
        return output_of_count(call, tree, request.format == "dot" ? dot_of(tree) : svg_of(dot_of(tree)));
    });
}

ExitCode run_check_game(const Call& call) {
    auto request = read_request<Request<CheckGameOptions>>(call);
    std::vector<std::optional<std::string>> games;
    for (const detail::GameKind& kind : call.catalog->registry().games()) {
        if (!request.game && !kind.plugin.empty()) games.emplace_back(kind.name);
    }
    if (games.empty()) games.push_back(request.game);
    ExitCode code = ExitCode::answered;
    for (const std::optional<std::string>& game : games) {
        request.game = game;
        Context context = prepare(*call.catalog, request);
        const auto answer = [&](Context& /*same*/, const GameRecord& record) {
            const api::Report<GameCheck> check = run(context, record, request.options);
            Output output = output_of(call, check, [&] { return page_of(check); });
            if (!check.faults.empty()) output.code = ExitCode::check_failed;
            return output;
        };
        code = gravest(code, answer_positions(context, answer, Pace::to_the_end));
        shell::flush();
    }
    return code;
}

ExitCode run_tabulate(const Call& call) {
    const auto request = read_request<Request<TabulateOptions>>(call);
    Context context = prepare(*call.catalog, request);
    if (request.options.out.empty()) throw Error("tabulate needs --out, with the name of the file to write.");
    return answer_positions(context, [&](Context& /*same*/, const GameRecord& record) {
        const api::Tabulated tabulated = run(context, record, request.options);
        tabulated.require_room();
        return output_of(call, tabulated, [&] { return page_of(tabulated); });
    });
}

ExitCode run_export(const Call& call) {
    if (call.operands.size() != 1)
        throw Error("export needs one table, as in: zermelo export plane3.table --out plane3.csv");
    auto options = api::read_options<ExportOptions>(call.given);
    if (call.given.contains("seed") && !options.sample) throw Error("--seed needs --sample.");
    if (options.out == "-" && call.wants_json())
        throw Error("--out - and --json cannot be used together. Give one of them.");
    options.stop = shell::interrupt();
    options.progress = shell::show_progress;
    shell::catch_interrupts();
    const Export done = api::export_table(*call.catalog, call.operands[0], options, [](std::string_view text) {
        shell::write(text);
        shell::require_reader();
    });
    return print(output_of(call, done, [&] { return options.out == "-" ? "" : api::page_of(done); }));
}

ExitCode run_train(const Call& call) {
    auto request = read_request<Request<TrainOptions>>(call);
    request.options.progress = [](const Progress& now) {
        shell::tell(fmt::format("[{}] {}", detail::write_seconds(now.seconds),
                                detail::write_count(now.positions, "position", "positions")));
    };
    Context context = prepare(*call.catalog, request);
    return answer_positions(context, [&](Context& /*same*/, const GameRecord& record) {
        const Training training = run(context, record, request.options);
        return output_of(call, training, [&] { return api::page_of(training); });
    });
}

ExitCode run_verify(const Call& call) {
    if (call.operands.size() != 1) throw Error("verify needs one file, as in: zermelo verify torus3.proof");
    auto options = api::read_options<VerifyOptions>(call.given);
    options.progress = shell::show_progress;
    const api::Verified verified = api::verify_file(*call.catalog, call.operands[0], options);
    call.report(json_of(verified), page_of(verified));
    return verified.valid ? ExitCode::answered : ExitCode::check_failed;
}

ExitCode run_info(const Call& call) {
    const api::Report<Info> info = answer(*call.catalog, api::read_options<Request<InfoOptions>>(call.given));
    return print(output_of(call, info, [&] { return page_of(info); }));
}

ExitCode run_list(const Call& call) {
    const List list = api::list_of(call.catalog->registry());
    call.report(api::json_of(list), api::page_of(list));
    return ExitCode::answered;
}

}  // namespace

std::vector<shell::Command> commands() {
    using api::options_of;
    return {
        {"solve", "prove who wins, and show a line of best play", options_of<RowRequest<SolveOptions>>,
         run_search<SolveOptions>,
         "  zermelo solve --game torus3 --solver pns\n"
         "  zermelo solve --game plane3 --position XO./.X./... --goal distance\n"
         "  zermelo solve --game plane5:k=4 --moves \"c3 b2\" --json\n"
         "  zermelo solve --game plane4 --proof plane4.proof\n"
         "  zermelo solve --game torus7:k=5 --checkpoint torus7.checkpoint --time-limit 2m\n"
         "  zermelo solve --game ultimate --batch positions.txt --goal win --time-limit 30s\n"
         "  zermelo solve --game connect4 --batch boards.csv --column board --marks R,Y --csv\n"},
        {"analyze", "show every move's result on the board, or the mistakes of a game",
         options_of<RowRequest<AnalyzeOptions>>, run_search<AnalyzeOptions>,
         "  zermelo analyze --game plane3 --position XO./.X./...\n"
         "  zermelo analyze --game plane3 --moves \"4 1 7 0 2\" --review\n"
         "  zermelo analyze --game ultimate --position-file board.txt --last-move C/NW --time-limit 10s\n"
         "  zermelo analyze --game gomoku --moves h8 --evaluate\n"},
        play_command(),
        {"tree", "draw a search as it ran: values, cut-offs and proof numbers", options_of<TreeRequest>, run_tree,
         "  zermelo tree --game plane3 --position XOX/O.X/..O --solver minimax\n"
         "  zermelo tree --game plane3 --moves 401 --solver alphabeta --without all --format svg > tree.svg\n"
         "  zermelo tree --game torus3 --solver pns --without all --node-limit 4\n"},
        {"verify", "check a proof or a table, and play by it", options_of<VerifyOptions>, run_verify,
         "  zermelo solve --game torus3 --goal distance --proof torus3.proof\n"
         "  zermelo verify torus3.proof\n"
         "  zermelo verify torus3.proof --moves \"a3 b2\"\n",
         "FILE"},
        {"tabulate", "store the result and the distance of every position", options_of<Request<TabulateOptions>>,
         run_tabulate,
         "  zermelo tabulate --game morris --out morris.table\n"
         "  zermelo analyze --table morris.table --moves b2\n"
         "  zermelo tabulate --game connect4:w=6,h=4 --out 6x4.table --memory 256M\n"},
        {"export", "write a table's positions as CSV, or as arrays for numpy", options_of<ExportOptions>, run_export,
         "  zermelo export morris.table --out morris.csv\n"
         "  zermelo export 6x4.table --out sample.npz --sample 100000 --seed 7\n",
         "FILE"},
        {"lines", "list, count and index the games that a policy allows", options_of<RowRequest<LinesOptions>>,
         run_lines,
         "  zermelo lines --game torus3 --policy tactical | head\n"
         "  zermelo lines --game torus3 --policy tactical --index 674\n"
         "  zermelo lines --game torus3 --policy tactical --rank 3518207\n"
         "  zermelo lines --game plane3 --policy all --up-to-symmetry --count\n"},
        {"count", "count the positions and the games", options_of<RowRequest<CountOptions>>, run_count,
         "  zermelo count --game plane3\n"
         "  zermelo count --game plane4 --moves 5 --json\n"
         "  zermelo count --game ultimate --perft 6\n"},
        {"info", "show a board with its labels, glued edges, lines and symmetries", options_of<Request<InfoOptions>>,
         run_info,
         "  zermelo info --game klein3 --lines\n"
         "  zermelo info --game qubic\n"
         "  zermelo info --game plane:w=5,h=4,k=5 --json\n"},
        {"check-game", "find the mistakes in a game, or in all that plugins add", options_of<Request<CheckGameOptions>>,
         run_check_game,
         "  zermelo check-game --game klein3:rule=misere\n"
         "  zermelo check-game --plugin nim.so\n"
         "  zermelo check-game --plugin nim.so --game nim:heaps=5-6-7-8 --json\n"},
        {"train", "learn a game's search guidance from self-play", options_of<Request<TrainOptions>>, run_train,
         "  zermelo train --game ultimate --out mine.weights\n"
         "  zermelo train --game ultimate:rules=playable --weights mine.weights --seed 2 --out playable.weights\n"
         "  zermelo solve --game ultimate --weights mine.weights --batch positions.txt\n"},
        {"list", "show the games, topologies, solvers and techniques", options_of<ListOptions>, run_list,
         "  zermelo list\n  zermelo list --plugin nim.so --json\n"}};
}

}  // namespace zermelo::cli
