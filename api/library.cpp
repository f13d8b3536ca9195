// The installed library: each public function hands its options to its operation.

#include <fmt/format.h>

#include "operations/results.hpp"
#include "zermelo/detail/search_path.hpp"

namespace zermelo {
namespace {

void require_range(std::string_view option, std::optional<std::int64_t> number, std::int64_t least, std::int64_t most) {
    if (number && (number < least || number > most))
        throw Error(fmt::format("{} is {}. Give {} to {}.", option, *number, least, most));
}

// Numbers that come as text have their ranges checked as they are read, and these have not.
template <class Options>
Options checked(Options options) {
    if constexpr (requires { options.threads; }) require_range("threads", options.threads, 0, api::most_threads);
    if constexpr (requires { options.perft; }) require_range("perft", options.perft, 0, detail::max_plies);
    if constexpr (requires { options.games; }) {
        require_range("games", options.games, 1, api::most_match_games);
        require_range("depth", options.depth, 1, detail::max_plies);
    }
    if constexpr (requires { options.max_nodes; }) {
        require_range("depth", options.depth, 0, api::most_tree_depth);
        require_range("max_nodes", options.max_nodes, 1, api::most_tree_nodes);
    }
    if constexpr (std::same_as<Options, CheckGameOptions>)
        require_range("positions", options.positions, 1, api::most_checked_positions);
    if constexpr (std::same_as<Options, TrainOptions>)
        require_range("positions", options.positions, 0, api::most_training_positions);
    if constexpr (requires { options.time_limit; }) {
        if (options.time_limit && !(*options.time_limit >= 0))
            throw Error(fmt::format("time_limit is {}. Give 0 seconds or more.", *options.time_limit));
    }
    if constexpr (requires { options.memory; }) {
        if (options.memory < detail::least_memory)
            throw Error(fmt::format("memory is {} bytes. Give at least {}.", options.memory, detail::least_memory));
        // The default cannot be told from a choice, so a cap is lowered and never refused.
        options.memory = detail::fitted_to_cgroup(options.memory);
    }
    return options;
}

template <class Options>
api::Request<Options> request_of(std::string_view game, const Options& options) {
    api::Request<Options> request{std::string(game), {}, checked(options)};
    if constexpr (requires { options.position; }) {
        request.input = {options.position.empty() ? std::nullopt : std::optional(options.position),
                         options.position_file,
                         options.moves,
                         options.to_move,
                         options.last_move,
                         options.notation};
    }
    return request;
}

template <class Options>
auto answer(std::string_view game, const Options& options) {
    return api::answer(*catalog::catalog_of(options.plugins), request_of(game, options));
}

template <class Result, class Options>
std::vector<Result> answer_many(std::string_view game, const std::vector<std::string>& positions,
                                const Options& options) {
    if (!options.position.empty() || !options.position_file.empty() || !options.moves.empty() || options.last_move)
        throw Error("the positions come from the list alone. Leave out position, position_file, moves and last_move.");
    std::vector<api::PositionInput> inputs;
    for (const std::string& position : positions) inputs.push_back({.entry = position});
    std::vector<Result> results(positions.size());
    results.resize(api::answer_many(*catalog::catalog_of(options.plugins), request_of(game, options), inputs,
                                    [&](std::size_t i, Result result) { results[i] = std::move(result); }));
    return results;
}

}  // namespace

Solution solve(std::string_view game, const SolveOptions& options) {
    api::Solved solved = answer(game, options);
    if (!solved.failure.empty()) throw SaveError(solved.failure, solved);
    return solved;
}

Analysis analyze(std::string_view game, const AnalyzeOptions& options) { return answer(game, options); }
Count count(std::string_view game, const CountOptions& options) { return answer(game, options); }
Listing lines(std::string_view game, const LinesOptions& options) { return answer(game, options); }
Training train(std::string_view game, const TrainOptions& options) { return answer(game, options); }
Tree tree(std::string_view game, const TreeOptions& options) { return answer(game, options); }
GameCheck check_game(std::string_view game, const CheckGameOptions& options) { return answer(game, options); }
Info info(std::string_view game, const InfoOptions& options) { return answer(game, options); }
List list(const ListOptions& options) { return api::list_of(catalog::catalog_of(options.plugins)->registry()); }

Verification verify(const std::filesystem::path& file, const VerifyOptions& options) {
    return api::verify_file(*catalog::catalog_of(options.plugins), file, checked(options));
}

EngineMove play(std::string_view game, const PlayOptions& options) {
    api::Context context = prepare(*catalog::catalog_of(options.plugins), request_of(game, options));
    const Position position = context.record().end;
    if (context.game().outcome(position)) throw Error("the game is over, so there is no move to play.");
    return api::Contestant(context, context.fresh_search(), options, options.opponent).choose(position).second;
}

Match match(std::string_view game, const PlayOptions& options) {
    api::Context context = prepare(*catalog::catalog_of(options.plugins), request_of(game, options));
    std::vector<MatchGame> played;
    Match result = run(context, context.record(), options, [&](const MatchGame& one) { played.push_back(one); });
    result.played = std::move(played);
    return result;
}

std::vector<Solution> solve_many(std::string_view game, const std::vector<std::string>& positions,
                                 const SolveOptions& options) {
    return answer_many<Solution>(game, positions, options);
}

std::vector<Analysis> analyze_many(std::string_view game, const std::vector<std::string>& positions,
                                   const AnalyzeOptions& options) {
    return answer_many<Analysis>(game, positions, options);
}

void detail::add_plugin(PluginEntry entry) { catalog::add_own_plugin(entry); }

}  // namespace zermelo
