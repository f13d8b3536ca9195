#include "zermelo/solve.hpp"

#include <fmt/format.h>

#include "catalog/catalog.hpp"
#include "search/solve.hpp"
#include "zermelo/detail/memory_cap.hpp"
#include "zermelo/detail/move_list.hpp"

namespace zermelo {
namespace {

void check_resources(const SolveOptions& options) {
    if (options.threads < 0 || options.threads > catalog::most_threads) {
        throw Error(
            fmt::format("threads is {}. Give 0 for all cores, or 1 to {}.", options.threads, catalog::most_threads));
    }
    if (options.memory < detail::least_memory) {
        throw Error(fmt::format("memory is {} bytes. Give at least {}.", options.memory, detail::least_memory));
    }
    if (options.time_limit && !(*options.time_limit >= 0)) {
        throw Error(fmt::format("time_limit is {}. Give 0 seconds or more.", *options.time_limit));
    }
}

}  // namespace

Solution solve(std::string_view game, const SolveOptions& options) {
    check_resources(options);
    const solvers::Goal goal = solvers::goal_named(options.goal);
    const detail::Registry registry = catalog::make_registry(options.plugins);
    // The default cannot be told from a choice, so a cap is lowered and never refused.
    const std::size_t memory_cap = detail::fitted_to_cgroup(options.memory);
    const std::unique_ptr<Game> rules = registry.read_recipe(game, memory_cap).make();
    detail::memory_for_position(options.position, memory_cap);
    const Position given = options.position.empty() ? rules->start(options.to_move)
                                                    : rules->read_position(options.position, options.to_move);
    const Position position = detail::play_moves(*rules, given, detail::read_moves(*rules, given, options.moves));

    solvers::SearchOptions chosen = catalog::search_options(registry, *rules, options.without);
    if (!options.solver.empty()) chosen.solver = solvers::solver_named(options.solver);
    if (options.threads != 0) chosen.threads = options.threads;
    chosen.memory = memory_cap - detail::program_memory - rules->input_memory();
    const std::unique_ptr<solvers::Search> search = catalog::make_search(*rules, chosen);

    solvers::Budget budget({options.time_limit, options.node_limit.value_or(solvers::without_end)});
    const solvers::Result result = solvers::solve(*search, position, goal, budget);
    std::vector<std::string> line;
    for (const Move move : result.line) line.push_back(rules->write_move(move));
    return {.game = rules->spec(),
            .position = rules->write_position(position),
            .to_move = rules->to_move(position),
            .result = result.proved.outcome(),
            .possible = result.proved.possible,
            .plies = result.proved.plies(),
            .line = line,
            .stopped = result.stopped == solvers::Stop::none ? "" : std::string(name(result.stopped)),
            .nodes = budget.nodes(),
            .seconds = budget.seconds()};
}

}  // namespace zermelo
