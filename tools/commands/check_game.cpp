#include "check/check_game.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/positions.hpp"
#include "cli/quantities.hpp"
#include "cli/resources.hpp"
#include "zermelo/detail/knowledge.hpp"
#include "zermelo/detail/move_list.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::cli {
namespace {

using solvers::GameCheck;

constexpr std::uint64_t most_checked_positions = 5'000'000;

Json report_check(const Game& game, const Position& start, const GameCheck& check, solvers::Stop stop) {
    Json report = identify(game, start);
    const bool is_open = check.faults.empty() && stop != solvers::Stop::none;
    report["conforms"] = is_open ? Json() : Json(check.faults.empty());
    report["positions"] = check.positions;
    report["complete"] = check.is_complete;
    report["valued_positions"] = check.valued;
    report["faults"] = Json::array();
    for (const solvers::Fault& fault : check.faults) {
        report["faults"].push_back({{"kind", fault.kind},
                                    {"message", fault.message},
                                    {"moves", json_of(game, fault.moves)},
                                    {"other_moves", fault.other_moves ? json_of(game, *fault.other_moves) : Json()}});
    }
    report["stopped"] = json_of(stop);
    return report;
}

std::string say_check(const Game& game, const GameCheck& check, solvers::Stop stop) {
    const auto listed = [&](const std::vector<Move>& moves) {
        return moves.empty() ? "(none)" : detail::write_moves(game, moves);
    };
    const std::string found = check.faults.empty() ? "no fault" : write_count(check.faults.size(), "fault", "faults");
    std::string text = fmt::format("{}: {} in {}{}.\n", game.spec(), found, check.is_complete ? "all " : "",
                                   write_count(check.positions, "position", "positions"));
    if (stop != solvers::Stop::none) {
        text = fmt::format("{}: not finished, with {} so far. {}\n", game.spec(), found, explain(stop));
    } else if (!check.is_complete && check.faults.empty()) {
        if (!game.knowledge().techniques().empty()) {
            text += fmt::format("The hooks were tried on {}.\n", write_count(check.valued, "endgame", "endgames"));
        }
        text += "The game has more positions. To check them all, take a smaller size or raise --positions.\n";
    }
    for (const solvers::Fault& fault : check.faults) {
        text += fmt::format("\n{}: {}\n  Moves:       {}\n", fault.kind, fault.message, listed(fault.moves));
        if (fault.other_moves) text += fmt::format("  Other moves: {}\n", listed(*fault.other_moves));
    }
    return text;
}

std::vector<std::unique_ptr<Game>> games_to_check(const Invocation& call) {
    std::vector<std::unique_ptr<Game>> games;
    for (const detail::GameKind& kind : call.registry.games()) {
        if (!call.arguments.has("game") && !kind.plugin.empty()) games.push_back(call.registry.make_game(kind.name));
    }
    if (games.empty()) games.push_back(read_game(call));
    return games;
}

ExitCode run_check_game(const Invocation& call) {
    const std::size_t nearest = detail::read_number(call.arguments.get("positions").value_or("50000"), "--positions", 1,
                                                    most_checked_positions);
    bool any_fault = false;
    ExitCode code = ExitCode::answered;
    for (const std::unique_ptr<Game>& game : games_to_check(call)) {
        const auto answer = [&](const Position& start, solvers::Budget& budget) {
            const GameCheck check = solvers::check_game(*game, start, nearest, budget);
            any_fault = any_fault || !check.faults.empty();
            call.console.report(report_check(*game, start, check, budget.stopped()),
                                say_check(*game, check, budget.stopped()));
            return budget.stopped();
        };
        const ExitCode own = answer_positions(call, *game, answer, WhenUnread::go_on);
        if (own != ExitCode::answered) code = own;
    }
    return any_fault && code != ExitCode::bad_input ? ExitCode::check_failed : code;
}

}  // namespace

Command check_game_command() {
    const Options extent{
        {"positions", "N", "examine the N nearest positions, then N/2 from random games (default 50000)"},
        time_limit_option()};
    return {"check-game", "find the mistakes in a game, or in all that plugins add",
            join({game_options(), position_options(), extent}),
            "  zermelo check-game --game klein3:rule=misere\n"
            "  zermelo check-game --plugin nim.so\n"
            "  zermelo check-game --plugin nim.so --game nim:heaps=5-6-7-8 --json\n",
            run_check_game};
}

}  // namespace zermelo::cli
