#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/positions.hpp"
#include "cli/resources.hpp"
#include "cli/walking.hpp"
#include "graph/census.hpp"
#include "graph/perft.hpp"
#include "zermelo/detail/drawing.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::cli {
namespace {

using solvers::BigCount;

// A JSON number, unless it is too large for one.
Json number_or_string(const BigCount& count) {
    if (count > std::numeric_limits<std::uint64_t>::max()) return count.str();
    return count.convert_to<std::uint64_t>();
}

std::string report_census(solvers::Traversal& walk, std::size_t memory, Json& report) {
    const solvers::Census census = solvers::take_census(walk, memory);
    const std::string positions = census.positions.str();
    const std::string games = (census.games[0] + census.games[1] + census.games[2]).str();
    report["positions"] = number_or_string(census.positions);
    report["positions_up_to_symmetry"] = census.classes;
    report["symmetries_known"] = walk.symmetry() != nullptr;
    report["games"] = games;

    const std::size_t width = std::max(games.size(), positions.size());
    const auto row = [&](std::string_view label, const auto& count) {
        return fmt::format("{:<18}{:>{}}\n", label, count, width);
    };
    std::string text = fmt::format("{}\n\n{}\n", walk.game().spec(), walk.game().drawing().draw(walk.start())) +
                       row("Positions", positions) +
                       (walk.symmetry() != nullptr ? row("  up to symmetry", census.classes) : "") +
                       row("Games", games);
    for (const Outcome outcome : {Outcome::x_wins, Outcome::draw, Outcome::o_wins}) {
        const std::string count = census.games[static_cast<std::size_t>(outcome)].str();
        report["outcomes"][std::string(name(outcome))] = count;
        text += row(outcome == Outcome::draw ? "  drawn" : fmt::format("  won by {}", name(outcome)), count);
    }
    return text;
}

ExitCode run_count(const Invocation& call) {
    const std::unique_ptr<Game> game = read_game(call);
    const std::size_t memory = read_memory(call.arguments, *game);
    const std::optional<std::string> perft = call.arguments.get("perft");
    if (!perft) {
        return walk_positions(
            call, *game, [&](solvers::Traversal& walk, Json& report) { return report_census(walk, memory, report); });
    }
    const auto plies = static_cast<int>(detail::read_number(*perft, "--perft", 0, detail::max_plies));
    return walk_positions(call, *game, [&](solvers::Traversal& walk, Json& report) {
        const std::string sequences = solvers::perft(walk, plies, memory).str();
        report["plies"] = plies;
        report["perft"] = sequences;
        return sequences + '\n';
    });
}

}  // namespace

Command count_command() {
    const Options perft{{"perft", "N", "print only the number of move sequences of exactly N plies"}};
    return {"count",
            "count the positions and the games",
            join({game_options(), position_options(), perft, limit_options()}),
            "  zermelo count --game plane3\n"
            "  zermelo count --game plane4 --moves 5 --json\n"
            "  zermelo count --game ultimate --perft 6\n",
            run_count,
            {.answers = {"positions", "positions_up_to_symmetry", "symmetries_known", "games", "outcomes.X",
                         "outcomes.draw", "outcomes.O", "plies", "perft"},
             .tabled = {"positions", "positions_up_to_symmetry", "games", "outcomes.X", "outcomes.draw", "outcomes.O",
                        "perft"}}};
}

}  // namespace zermelo::cli
