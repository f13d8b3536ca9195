#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/positions.hpp"
#include "cli/quantities.hpp"
#include "cli/resources.hpp"
#include "cli/solution.hpp"
#include "cli/tree_picture.hpp"
#include "process/process.hpp"
#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo::cli {
namespace {

Option tree_format_option() {
    return {"format", "FORMAT", "text (default), dot, or svg by Graphviz", {"text", "dot", "svg"}, "text"};
}
Option tree_depth_option() { return {"depth", "N", "the plies to show, up to 50 (default 3)", {}, "3"}; }
Option tree_size_option() { return {"max-nodes", "N", "the most nodes to show, up to 2000 (default 60)", {}, "60"}; }

std::string svg_of(const std::string& dot) {
    try {
        const Finished finished = Process({"dot", "-Tsvg"}, dot).wait();
        if (finished.exit_code != 0) throw Error(fmt::format("Graphviz failed: {}", detail::trim(finished.err)));
        return finished.out;
    } catch (const std::system_error& error) {
        throw Error(fmt::format("cannot run Graphviz ({}). Install graphviz, or use --format dot.", error.what()));
    }
}

ExitCode run_tree(const Invocation& call) {
    const Arguments& arguments = call.arguments;
    const std::unique_ptr<Game> game = read_game(call);
    arguments.allow_one_of({"format", "json"});
    const std::vector<std::string> formats = tree_format_option().words;
    const std::string& format =
        formats[detail::choose(arguments.get_or_fallback(tree_format_option()), formats, "format")];
    const auto goal = static_cast<solvers::Goal>(
        detail::choose(arguments.get("goal").value_or("value"), {"win", "value"}, "goal of a tree"));
    const solvers::TreeSize size{
        static_cast<int>(detail::read_number(arguments.get_or_fallback(tree_depth_option()), "--depth", 0, 50)),
        detail::read_number(arguments.get_or_fallback(tree_size_option()), "--max-nodes", 1, 2000)};
    solvers::SearchOptions options = read_search_options(call, *game);
    if (arguments.has("threads") && options.threads != 1)
        throw Error("a tree is of one thread's search. Leave out --threads.");
    options.threads = 1;

    return answer_positions(call, *game, [&](const Position& position, solvers::Budget& budget) {
        const solvers::SearchTree tree = trace_search(*game, position, options, goal, size, budget);
        const Solution solution{*game, position, options, tree.result, budget.nodes(), budget.seconds()};
        Json json = identify(*game, position);
        json.update(json_of(tree.result.proved));
        json.update(
            {{"stopped", json_of(tree.result.stopped)}, {"solver", name(options.solver)}, {"nodes", budget.nodes()}});
        json["tree"] = tree_as_json(*game, tree);
        if (format == "text") {
            call.console.report(json, fmt::format("{}\n\n{}{}\n{} expanded {}. Shown here: {}.\n", game->spec(),
                                                  tree_as_text(*game, tree), say(solution), name(options.solver),
                                                  write_count(budget.nodes(), "node", "nodes"),
                                                  write_count(tree.nodes, "position", "positions")));
        } else {
            const std::string dot = tree_as_dot(*game, tree);
            call.console.report(json, format == "dot" ? dot : svg_of(dot));
            if (tree.result.stopped != solvers::Stop::none)
                Console::complain("not finished. " + explain(tree.result.stopped));
        }
        return tree.result.stopped;
    });
}

}  // namespace

Command tree_command() {
    Options solver = solver_options();
    std::ranges::find(solver, "threads", &Option::name)->help = "only 1";
    return {"tree", "draw a search as it ran: values, cut-offs and proof numbers",
            join({game_options(),
                  single_position_options(),
                  {tree_format_option(),
                   tree_depth_option(),
                   tree_size_option(),
                   {"goal",
                    "GOAL",
                    "win: whether the side to move wins; value (default): win, draw or loss",
                    {"win", "value"}}},
                  solver,
                  limit_options()}),
            "  zermelo tree --game plane3 --position XOX/O.X/..O --solver minimax\n"
            "  zermelo tree --game plane3 --moves 401 --solver alphabeta --without all --format svg > tree.svg\n"
            "  zermelo tree --game torus3 --solver pns --without all --node-limit 4\n",
            run_tree};
}

}  // namespace zermelo::cli
