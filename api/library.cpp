// The installed library: each public function hands its options to its operation.

#include "text/form.hpp"
#include "text/table_export.hpp"

namespace zermelo {
namespace {

template <class Options>
api::Request<Options> request_of(std::string_view game, const Options& options) {
    api::Request<Options> request{std::string(game), {}, options};
    if constexpr (requires { options.table; }) {
        if (game.empty() && !options.table.empty()) request.game.reset();
    }
    if constexpr (requires { options.position; }) {
        request.input = {options.position.empty() ? std::nullopt : std::optional(options.position),
                         options.position_file,
                         options.moves,
                         options.to_move,
                         options.last_move,
                         options.notation,
                         options.marks,
                         options.cell_order};
    }
    if constexpr (requires { options.batch; }) {
        request.input.batch = options.batch;
        request.input.column = options.column;
    }
    return api::filled(std::move(request));
}

template <class Options>
auto answer(std::string_view game, const Options& options) {
    if constexpr (requires { options.batch; }) {
        if (!options.batch.empty()) throw Error("a batch has many results. Call solve_many or analyze_many.");
    }
    return api::answer(*catalog::catalog_of(options.plugins), request_of(game, options));
}

template <class Result, class Options>
std::vector<Result> answer_many(std::string_view game, const std::vector<std::string>& positions,
                                const Options& options) {
    if (!options.position.empty() || !options.position_file.empty() || !options.moves.empty() || options.last_move)
        throw Error("the positions come from the list alone. Leave out position, position_file, moves and last_move.");
    if (!options.batch.empty() && !positions.empty()) throw Error("give positions or a batch, but not both.");
    const std::shared_ptr<const catalog::Catalog> catalog = catalog::catalog_of(options.plugins);
    const api::Request<Options> request = request_of(game, options);
    std::vector<api::ManyInput> inputs;
    if (options.batch.empty() && options.column.empty()) {
        for (const std::string& position : positions) inputs.push_back({{.entry = position}});
    } else {
        inputs = api::read_table(*catalog, request, positions);
    }
    std::vector<Result> results(inputs.size());
    results.resize(api::answer_many(*catalog, request, inputs,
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

Tabulation tabulate(std::string_view game, const TabulateOptions& options) {
    api::Tabulated tabulated = answer(game, options);
    tabulated.require_room();
    return tabulated;
}

Export export_table(const std::filesystem::path& file, const ExportOptions& options) {
    return api::export_table(*catalog::catalog_of(options.plugins), file, api::filled(options));
}

Verification verify(const std::filesystem::path& file, const VerifyOptions& options) {
    return api::verify_file(*catalog::catalog_of(options.plugins), file, api::filled(options));
}

EngineMove play(std::string_view game, const PlayOptions& options) {
    api::Context context = prepare(*catalog::catalog_of(options.plugins), request_of(game, options));
    const Position position = context.record().end;
    if (context.game().outcome(position)) throw Error("the game is over, so there is no move to play.");
    if (!options.match.empty()) throw Error("play gives one move. For a match, call match.");
    api::Contestant engine(context, options, options.opponent);
    EngineMove move = engine.choose(position).second;
    if (options.stop.stop_requested()) throw Error("the engine was stopped before it had chosen a move.");
    return move;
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
