#include "cli/match.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/interrupt.hpp"
#include "cli/positions.hpp"
#include "cli/quantities.hpp"
#include "cli/resources.hpp"
#include "zermelo/detail/move_list.hpp"
#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo::cli {
namespace {

using solvers::Style;

std::uint64_t number_or(const Arguments& arguments, const std::string& name, std::uint64_t fallback,
                        std::uint64_t least, std::uint64_t most) {
    const std::optional<std::string> text = arguments.get(name);
    return text ? detail::read_number(*text, "--" + name, least, most) : fallback;
}

std::string_view name_of(Style style) { return solvers::name(style); }

// One of the two players of a match.
struct Entrant {
    Style style;
    solvers::Engine engine;
    int wins = 0;
    double longest_move = 0;
};

// Empty if a signal came. `entrants` are X and O.
std::optional<std::vector<Move>> play_game(const Game& game, const Position& start, std::array<Entrant*, 2> entrants) {
    std::vector<Move> moves;
    for (Position position = start; !game.outcome(position); position = game.play(position, moves.back())) {
        Entrant& entrant = *entrants[index(game.to_move(position))];
        const solvers::Budget clock;
        moves.push_back(entrant.engine.choose(entrant.style, position).move);
        entrant.longest_move = std::max(entrant.longest_move, clock.seconds());
        if (catch_interrupts()) return std::nullopt;
        if (moves.size() > detail::max_plies) detail::refuse_endless_play(game, start, moves);
    }
    return moves;
}

}  // namespace

solvers::Engine read_engine(const Arguments& arguments, solvers::Search& search, std::optional<double> seconds,
                            std::uint64_t place) {
    solvers::Limits limits = read_limits(arguments);
    if (!limits.seconds && !arguments.has("node-limit") && !arguments.has("depth")) limits.seconds = seconds;
    limits.interrupt = &catch_interrupts();
    const auto depth = static_cast<int>(number_or(arguments, "depth", detail::max_plies, 1, detail::max_plies));
    return {search, limits, depth, 2 * number_or(arguments, "seed", 1, 0, solvers::without_end / 2) + place};
}

ExitCode play_match(const Invocation& call, solvers::Search& search, const Position& start) {
    const Game& game = search.game();
    const std::string names = *call.arguments.get("match");
    std::vector<Entrant> entrants;
    for (const std::string_view name : detail::split(names, ",")) {
        const Style style = style_named(detail::trim(name));
        const std::optional<double> seconds = style == Style::perfect ? std::nullopt : std::optional(1.0);
        entrants.push_back({style, read_engine(call.arguments, search, seconds, entrants.size())});
    }
    if (entrants.size() != 2) throw Error("--match needs two engines, as in minimax,tactical.");
    const std::uint64_t games = number_or(call.arguments, "games", 2, 1, 1'000'000);

    std::uint64_t played = 0;
    for (; played < games; ++played) {
        Console::require_reader();
        const std::array sides{&entrants[played % 2], &entrants[1 - played % 2]};
        const std::optional<std::vector<Move>> moves = play_game(game, start, sides);
        if (!moves) break;
        const Outcome outcome = *game.outcome(detail::play_moves(game, start, *moves));
        if (outcome != Outcome::draw) ++sides[index(winner(outcome))]->wins;
        call.console.report({{"number", played + 1},
                             {"X", name_of(sides[0]->style)},
                             {"O", name_of(sides[1]->style)},
                             {"result", name(outcome)},
                             {"line", json_of(game, *moves)}},
                            fmt::format("{:>4}. X {:<9} O {:<9} {:<5} {}\n", played + 1, name_of(sides[0]->style),
                                        name_of(sides[1]->style), name(outcome), detail::write_moves(game, *moves)));
    }

    const Entrant& first = entrants[0];
    const std::uint64_t draws = played - first.wins - entrants[1].wins;
    const double score =
        (first.wins + static_cast<double>(draws) / 2) / static_cast<double>(std::max<std::uint64_t>(played, 1));
    const double longest = std::max(first.longest_move, entrants[1].longest_move);
    Json json = identify(game, start);
    json.update({{"engines", Json::array({name_of(first.style), name_of(entrants[1].style)})},
                 {"games", played},
                 {"wins", first.wins},
                 {"draws", draws},
                 {"losses", entrants[1].wins},
                 {"score", score},
                 {"longest_move_seconds", to_microseconds(longest)},
                 {"stopped", json_of(played == games ? solvers::Stop::none : solvers::Stop::signal)}});
    call.console.report(
        json, fmt::format("{} scores {:.1f}% against {}: {} won, {} drawn, {} lost. The longest move took {}.\n",
                          name_of(first.style), 100 * score, name_of(entrants[1].style), first.wins, draws,
                          entrants[1].wins, write_seconds(longest)));
    return played == games ? ExitCode::answered : ExitCode::stopped;
}

}  // namespace zermelo::cli
