#include "cli/resources.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "catalog/catalog.hpp"
#include "cli/quantities.hpp"
#include "cli/weights.hpp"
#include "zermelo/detail/cgroup.hpp"
#include "zermelo/detail/memory_cap.hpp"
#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo::cli {

Option time_limit_option() { return {"time-limit", "TIME", "per position, such as 0.5, 30s or 5m"}; }

Option memory_option() {
    // An experiment records it.
    const std::size_t mebibytes = detail::fitted_to_cgroup(detail::usual_memory_cap) >> 20;
    static const std::string fallback = mebibytes == 1024 ? "1G" : fmt::format("{}M", mebibytes);
    return {"memory", "SIZE", "a cap on memory, such as 512M (default 1G, least 16M)", {}, fallback};
}

Options limit_options() {
    return {memory_option(), time_limit_option(), {"node-limit", "N", "per position, in expansions"}};
}

std::size_t read_memory_cap(const Arguments& arguments) {
    const std::optional<std::string> text = arguments.get("memory");
    if (!text) return detail::fitted_to_cgroup(detail::usual_memory_cap);
    const std::size_t bytes = read_bytes(*text, "--memory");
    if (bytes < detail::least_memory) {
        throw Error(fmt::format("--memory: {} is too small. Give at least 16M, with its unit.", detail::quote(*text)));
    }
    const auto installed = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
    const std::size_t most = std::min(installed, detail::cgroup_limits().memory);
    if (bytes > most) {
        throw Error(fmt::format("--memory: {} is more than {}. Give at most {}M.", detail::quote(*text),
                                most < installed ? "the cgroup of this container or job allows" : "this machine has",
                                most >> 20));
    }
    return bytes;
}

std::size_t read_memory(const Arguments& arguments, const Game& game) {
    return read_memory_cap(arguments) - detail::program_memory - game.input_memory();
}

solvers::Limits read_limits(const Arguments& arguments) {
    solvers::Limits limits;
    if (const auto text = arguments.get("time-limit")) limits.seconds = read_seconds(*text, "--time-limit");
    if (const auto text = arguments.get("node-limit"))
        limits.nodes = detail::read_number(*text, "--node-limit", 0, limits.nodes);
    return limits;
}

int read_threads(const Arguments& arguments) {
    const std::optional<std::string> text = arguments.get("threads");
    if (!text) return solvers::available_cores();
    return static_cast<int>(detail::read_number(*text, "--threads", 1, catalog::most_threads));
}

Options solver_options() {
    return {{"solver", "NAME", "minimax, alphabeta, pns or dfpn (default: the fastest for the game)",
             detail::names_of(solvers::solver_kinds)},
            {"threads", "N", "from 1 to 1024 (default: all cores)"},
            {"without", "NAME,...", "turn techniques off, or all of them with \"all\"; see zermelo list"},
            {"weights", "FILE", "guide the search by these, from zermelo train, and not by the game's own"}};
}

solvers::SearchOptions read_search_options(const Arguments& arguments, const detail::Registry& registry,
                                           const Game& game) {
    const std::string list = arguments.get("without").value_or("");
    std::vector<std::string> without;
    for (const std::string_view name : detail::split(list, ", ")) {
        if (!name.empty()) without.emplace_back(name);
    }
    solvers::SearchOptions options = catalog::search_options(registry, game, without);
    options.memory = read_memory(arguments, game);
    if (const auto text = arguments.get("solver")) options.solver = solvers::solver_named(*text);
    options.threads = read_threads(arguments);
    options.network = read_weights(arguments, game);
    return options;
}

std::string explain(solvers::Stop stop) {
    switch (stop) {
        case solvers::Stop::time: return "Stopped at the time limit; raise --time-limit to go further.";
        case solvers::Stop::nodes: return "Stopped at the node limit; raise --node-limit to go further.";
        case solvers::Stop::memory: return "Stopped at the memory cap; raise --memory to go further.";
        default: return "Stopped by a signal.";
    }
}

}  // namespace zermelo::cli
