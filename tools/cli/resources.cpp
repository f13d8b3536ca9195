#include "cli/resources.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "catalog/catalog.hpp"
#include "cli/quantities.hpp"
#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo::cli {
namespace {

constexpr int most_threads = 1024;
constexpr std::size_t default_memory = std::size_t{1} << 30;
constexpr std::size_t least_memory = std::size_t{16} << 20;
// The program's code, its libraries and a game's tables. It comes out of the cap, so that the whole process fits.
constexpr std::size_t program_memory = std::size_t{8} << 20;

// Any game's technique may be named, so that one list serves a sweep over games.
std::vector<std::string> read_techniques(const std::string& list, const detail::Registry& registry) {
    std::vector<std::string> known = detail::names_of(solvers::solver_techniques);
    for (const detail::GameKind& kind : registry.games()) {
        for (const Technique& technique : kind.techniques) {
            if (std::ranges::count(known, technique.name) == 0) known.emplace_back(technique.name);
        }
    }
    known.emplace_back("all");
    std::vector<std::string> names;
    for (const std::string_view name : detail::split(list, ", ")) {
        if (!name.empty()) names.push_back(known[detail::choose(name, known, "technique")]);
    }
    return std::ranges::count(names, "all") != 0 ? known : names;
}

}  // namespace

Options limit_options() {
    return {{"memory", "SIZE", "a cap on memory, such as 512M (default 1G, least 16M)"},
            {"time-limit", "TIME", "per position, such as 0.5, 30s or 5m"},
            {"node-limit", "N", "per position, in expansions"}};
}

std::size_t read_memory(const Arguments& arguments) {
    const std::optional<std::string> text = arguments.get("memory");
    if (!text) return default_memory - program_memory;
    const std::size_t bytes = read_bytes(*text, "--memory");
    const auto installed = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
    if (bytes < least_memory) {
        throw Error(fmt::format("--memory: {} is too small. Give at least 16M, with its unit.", detail::quote(*text)));
    }
    if (bytes > installed) {
        throw Error(fmt::format("--memory: {} is more than this machine has. Give at most {}.", detail::quote(*text),
                                write_bytes(installed)));
    }
    return bytes - program_memory;
}

solvers::Limits read_limits(const Arguments& arguments) {
    solvers::Limits limits;
    if (const auto text = arguments.get("time-limit")) limits.seconds = read_seconds(*text, "--time-limit");
    if (const auto text = arguments.get("node-limit"))
        limits.nodes = detail::read_number(*text, "--node-limit", 0, limits.nodes);
    return limits;
}

Options solver_options() {
    return {{"solver", "NAME", "minimax, alphabeta, pns or dfpn (default: the fastest for the game)"},
            {"threads", "N", "from 1 to 1024 (default: all cores)"},
            {"without", "NAME,...", "turn techniques off, or all of them with \"all\"; see zermelo list"}};
}

solvers::SearchOptions read_search_options(const Invocation& call, const Game& game) {
    solvers::SearchOptions options{.solver = catalog::default_solver(game), .memory = read_memory(call.arguments)};
    if (const auto text = call.arguments.get("solver")) {
        options.solver =
            static_cast<solvers::Solver>(detail::choose(*text, detail::names_of(solvers::solver_kinds), "solver"));
    }
    const std::optional<std::string> threads = call.arguments.get("threads");
    options.threads = threads ? static_cast<int>(detail::read_number(*threads, "--threads", 1, most_threads))
                              : solvers::available_cores();

    const std::vector<std::string> without = read_techniques(call.arguments.get("without").value_or(""), call.registry);
    options.game_switches = solvers::switches_without(game.techniques(), without);
    options.solver_switches = solvers::switches_without(solvers::solver_techniques, without);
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
