#include "cluster/driver.hpp"

#include <fmt/format.h>

#include "catalog/catalog.hpp"
#include "cli/plugins.hpp"
#include "cli/positions.hpp"
#include "cli/program.hpp"
#include "cli/progress.hpp"
#include "cli/proofs.hpp"
#include "cli/quantities.hpp"
#include "cli/resources.hpp"
#include "cli/rules_sample.hpp"
#include "cluster/brief.hpp"
#include "cluster/remote_workforce.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::cluster {
namespace {

using namespace cli;

constexpr int most_local_workers = 256;

Options driver_options() {
    const Options own{{"workers", "N", "start so many workers on this machine (default: one for each core)"},
                      {"scheduler", "ADDRESS", "use the workers of this Dask scheduler instead"},
                      {.name = "journal",
                       .value = "FILE",
                       .help = "keep each job's result there, and go on from it",
                       .is_output = true},
                      {"job-nodes", "N", "split a job after so many (default: a share of the work so far)"},
                      {"solver", "NAME", "of each worker: alphabeta, pns or dfpn (default: the fastest for the game)"},
                      {"threads", "N", "of each worker (default: as many as Dask gives it, which here is 1)"},
                      {"memory", "SIZE", "of each worker, such as 512M (default 1G, least 16M)"},
                      {"time-limit", "TIME", "of this run, such as 30s or 5m"},
                      {"node-limit", "N", "of this run, on all workers together"}};
    Options shared = solver_options();
    std::erase_if(shared, [&](const Option& option) { return std::ranges::count(own, option.name, &Option::name); });
    return join({game_options(),
                 single_position_options(),
                 {goal_option(solvers::Goal::value), proof_option()},
                 own,
                 shared,
                 common_options()});
}

std::string driver_help() {
    return fmt::format(
        "python3 -m zermelo.cluster: solve a position on several workers, by job-level proof-number search\n\n"
        "Usage: python3 -m zermelo.cluster [OPTIONS]\n\nOptions:\n{}\nExamples:\n"
        "  python3 -m zermelo.cluster --workers 2 --game plane:w=8,h=7,k=5 --proof 8x7.proof\n"
        "  python3 -m zermelo.cluster --scheduler tcp://head:8786 --game torus7:k=5 --memory 64G --journal "
        "torus7.journal\n",
        describe(driver_options()));
}

// The driver reads under the workers' cap, unless they are on other machines: only they know how much memory those
// have.
Arguments own_arguments(const Arguments& given) {
    const bool is_remote = given.has("scheduler") && given.has("memory") &&
                           read_bytes(*given.get("memory"), "--memory") >= detail::least_memory;
    return is_remote ? given.without("memory") : given;
}

// The workers' options, as far as the driver needs them.
solvers::SearchOptions read_worker_options(const Invocation& call, const Game& game) {
    const solvers::SearchOptions options = read_search_options(call, game);
    if (options.solver == solvers::Solver::minimax)
        throw Error("a job of minimax cannot be split. Use --solver dfpn, pns or alphabeta.");
    return with_guidance(game, options);
}

std::optional<std::uint64_t> read_count(const Arguments& arguments, const std::string& option, std::uint64_t most) {
    const std::optional<std::string> text = arguments.get(option);
    return text ? std::optional(detail::read_number(*text, "--" + option, 1, most)) : std::nullopt;
}

int read_local_workers(const Arguments& arguments) {
    arguments.allow_one_of({"workers", "scheduler"});
    const int fitting =
        std::max(solvers::available_cores() / (arguments.has("threads") ? read_threads(arguments) : 1), 1);
    return static_cast<int>(read_count(arguments, "workers", most_local_workers).value_or(fitting));
}

ExitCode drive(const Invocation& given, const Connect& connect) {
    const Arguments arguments = own_arguments(given.arguments);
    const Invocation call{arguments, given.registry, given.console};
    const detail::Recipe recipe = read_recipe(call);
    const std::unique_ptr<Game> game = recipe.make();
    const Position position = read_record(arguments, *game).end(*game);
    const solvers::Goal goal = solvers::goal_named(arguments.get_or_fallback(goal_option(solvers::Goal::value)));
    const int local_workers = read_local_workers(arguments);
    solvers::Limits limits = read_limits(arguments);
    solvers::SearchOptions options = read_worker_options(call, *game);
    std::optional<ProofOutput> proof_output;
    if (arguments.has("proof")) proof_output.emplace(call, recipe, options);

    RemoteWorkforce workforce(*game);
    solvers::JobSearch search(*game, options, workforce, read_count(arguments, "job-nodes", solvers::without_end - 1));
    const std::optional<std::string> journal = arguments.get("journal");
    std::uint64_t earlier_nodes = 0;
    if (journal) {
        check_output_file(call, recipe, "journal");
        Json subject = identify(*game, position);
        subject.update({{"goal", solvers::name(goal)}, {"rule_file", recipe.rule_file}});
        const std::string sample = sample_of_rules(recipe, *game, position);
        if (!sample.empty()) subject["rules_sample"] = sample;
        earlier_nodes = workforce.open_journal(*journal, subject, search);
    }
    limits.interrupt = call.interrupt();
    workforce.use(
        connect(line_of(write_brief(given, recipe, *game, options)), arguments.get("scheduler"), local_workers));
    workforce.workers();

    solvers::Budget budget(limits);
    ProgressLine progress(budget);
    const solvers::Result result = solve(search, position, goal, budget, [&](const solvers::Proved& proved) {
        progress.show(fmt::format("{} jobs  {}", search.jobs(), describe_progress(proved, search.status())));
    });
    progress.erase();

    options.threads = workforce.most_threads();
    const Solution solution{*game, position, options, result, budget.nodes(), budget.seconds()};
    Json json = to_json(solution);
    json.update({{"workers", workforce.most_workers()},
                 {"jobs", search.jobs()},
                 {"journal", journal ? Json(*journal) : Json()},
                 {"earlier_nodes", earlier_nodes}});
    std::string page =
        fmt::format("{}Cluster:   {} on {}\n", to_page(solution), write_count(search.jobs(), "job", "jobs"),
                    write_count(workforce.most_workers(), "worker", "workers"));
    if (journal) page += fmt::format("Journal:   {}{}\n", *journal, say_earlier_work(earlier_nodes));
    solvers::Stop stopped = result.stopped;
    if (proof_output) {
        const auto write_steps = [&](auto&&... more) { return search.write_steps(position, more...); };
        stopped = proof_output->report(solution, write_steps, json, page);
    } else {
        call.console.report(json, page);
    }
    return stopped == solvers::Stop::none ? ExitCode::answered : ExitCode::stopped;
}

}  // namespace

int run_driver(const std::vector<std::string>& words, const Connect& connect) {
    return run_guarded([&] {
        if (std::ranges::count(words, "--help") + std::ranges::count(words, "-h") != 0) {
            Console::write(driver_help());
            return ExitCode::answered;
        }
        const Arguments arguments(driver_options(), words);
        return drive({arguments, read_registry(arguments), Console(arguments.has("json"))}, connect);
    });
}

}  // namespace zermelo::cluster
