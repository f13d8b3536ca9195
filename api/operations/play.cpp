#include "operations/results.hpp"
#include "zermelo/detail/search_path.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::api {
namespace {

// Only when it is named does `perfect` take as long as it needs.
solvers::Limits limits_of_move(solvers::Limits limits, const PlayOptions& options, std::string_view style) {
    if (options.time_limit || options.node_limit || options.depth) return limits;
    if (style.empty()) limits.seconds = 2;
    if (!style.empty() && solvers::style_named(style) != solvers::Style::perfect) limits.seconds = 1;
    return limits;
}

}  // namespace

Contestant::Contestant(const Context& context, solvers::Search& search, const PlayOptions& options,
                       std::string_view style, std::uint64_t place)
    : game_(&context.game()),
      style_(style.empty() ? solvers::Style::perfect : solvers::style_named(style)),
      engine_(search, limits_of_move(context.limits, options, style), options.depth.value_or(detail::max_plies),
              2 * options.seed + place) {}

std::pair<Move, EngineMove> Contestant::choose(const Position& position) {
    const solvers::Choice choice = engine_.choose(style_, position);
    EngineMove move{game_->write_move(choice.move),
                    game_->notation().name_move(choice.move),
                    game_->to_move(position),
                    choice.outcome,
                    choice.plies,
                    {},
                    {}};
    if (choice.estimate && choice.estimate->depth > 0) {
        move.estimate = choice.estimate->score;
        move.depth = choice.estimate->depth;
    }
    return {choice.move, move};
}

Context check(SharedSetup setup, const Request<PlayOptions>& request) {
    const PlayOptions& options = request.options;
    allow_one_of({{"match", !options.match.empty()}, {"opponent", !options.opponent.empty()}});
    if (options.games && options.match.empty()) throw Error("--games needs --match.");
    return {std::move(setup), request};
}

Report<Match> run(Context& context, const GameRecord& record, const PlayOptions& options,
                  const std::function<void(const MatchGame&)>& take) {
    const Game& game = context.game();
    solvers::Search& search = context.fresh_search();
    Report<Match> match(context, record.end);
    std::vector<Contestant> engines;
    const std::vector<std::string_view> names = detail::split(options.match, ",");
    if (names.size() != 2) throw Error("--match needs two engines, as in minimax,tactical.");
    for (const std::string_view name : names) {
        match.engines.emplace_back(solvers::name(solvers::style_named(detail::trim(name))));
        engines.push_back({context, search, options, match.engines.back(), engines.size()});
    }

    for (const solvers::Budget clock; match.games < options.games.value_or(2);) {
        // The first engine is X in the first game, and they change sides after each.
        const auto engine_of = [&](Player side) { return (match.games + index(side)) % 2; };
        std::vector<Move> moves;
        Position position = record.end;
        while (!game.outcome(position)) {
            const double before = clock.seconds();
            moves.push_back(engines[engine_of(game.to_move(position))].choose(position).first);
            match.longest_move_seconds =
                std::max(match.longest_move_seconds, detail::to_microseconds(clock.seconds() - before));
            context.report(clock);
            if (options.stop.stop_requested()) {
                match.stopped = stop_name(solvers::Stop::signal);
                return match;
            }
            if (moves.size() > detail::max_plies) detail::refuse_endless_play(game, record.end, moves);
            position = game.play(position, moves.back());
        }
        const Outcome outcome = *game.outcome(position);
        take({match.games + 1, match.engines[engine_of(Player::x)], match.engines[engine_of(Player::o)], outcome,
              written_moves(game, moves), named_moves(game, moves)});
        ++(outcome == Outcome::draw ? match.draws : engine_of(winner(outcome)) == 0 ? match.wins : match.losses);
        match.score = (match.wins + match.draws / 2.0) / ++match.games;
    }
    return match;
}

}  // namespace zermelo::api
