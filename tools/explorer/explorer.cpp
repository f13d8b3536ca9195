#include "explorer/explorer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "catalog/catalog.hpp"
#include "cli/analysis.hpp"
#include "cli/quantities.hpp"
#include "explorer/local_server.hpp"
#include "zermelo/detail/drawing.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::explorer {
namespace {

[[noreturn]] void refuse_file() {
    throw Error("the explorer opens no file for a page. Start it with that game: zermelo serve --game FILE.toml");
}

std::size_t memory_for_searches(std::size_t cap, const Game& first) {
    // The threads, and the games that are kept.
    constexpr std::size_t own_memory = std::size_t{16} << 20;
    const std::size_t left = cap - detail::program_memory - first.input_memory();
    return left - std::min(own_memory, left / 2);
}

Json json_of(const cli::Solution& solution, const solvers::Analysis& analysis, solvers::Evaluator& evaluator) {
    const Player mover = solution.game.to_move(solution.position);
    Json json = to_json(solution);
    json["moves"] = cli::json_of(solution.game, solution.position, analysis, evaluator);
    for (std::size_t i = 0; i < analysis.moves.size(); ++i) {
        json["moves"][i].update({{"note", cli::note_of(analysis.moves[i].proved, mover)},
                                 {"words", cli::say_value(analysis.moves[i].proved, mover)}});
    }
    json["words"] = cli::say_proved(analysis.result.proved, mover);
    return json;
}

}  // namespace

Explorer::Explorer(detail::Registry registry, std::unique_ptr<Game> first, std::size_t memory_cap,
                   solvers::Limits limits)
    : registry_(std::move(registry)),
      first_(std::move(first)),
      limits_(limits),
      memory_cap_(memory_cap),
      seats_(std::clamp<std::ptrdiff_t>(
          static_cast<std::ptrdiff_t>(memory_for_searches(memory_cap, *first_) / (2 * detail::least_memory)), 1, 4)),
      memory_(memory_for_searches(memory_cap, *first_) / seats_),
      free_seats_(seats_) {
    registry_.read_rule_files_by(
        [](const std::string& /*path*/, std::size_t /*cap*/) -> detail::RuleFile { refuse_file(); });
}

Json Explorer::games() const {
    Json list = Json::array();
    for (const detail::GameKind& kind : registry_.games())
        list.push_back({{"name", kind.name}, {"summary", kind.summary}});
    return {{"first", first_->spec()}, {"games", list}};
}

std::shared_ptr<const Game> Explorer::game_of(const std::string& spec) {
    constexpr std::size_t most_kept = 4;
    if (spec.empty() || spec == first_->spec()) return first_;
    // A plugin might take a parameter for a path.
    if (spec.find('/') != std::string::npos) refuse_file();
    const std::scoped_lock lock(making_);
    const auto kept = std::ranges::find(recent_, spec, [](const auto& entry) { return entry.first; });
    if (kept != recent_.end()) {
        recent_.splice(recent_.begin(), recent_, kept);
    } else {
        recent_.emplace_front(spec, registry_.make_game(spec));
        if (recent_.size() > most_kept) recent_.pop_back();
    }
    return recent_.front().second;
}

Subject Explorer::read(const std::string& body) {
    const auto is_shallow = [](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
        if (depth > 1) throw Error("each field of the request must be a string.");
        return true;
    };
    const Json request = Json::parse(body, is_shallow, false);
    if (!request.is_object()) throw Error("the request must be a JSON object.");
    const std::vector<std::string> fields{"game", "position", "to_move", "last_move", "notation", "moves"};
    cli::Arguments::Values values{{"memory", {std::to_string(memory_cap_)}}};
    for (const auto& field : request.items()) {
        std::string option = fields[detail::choose(field.key(), fields, "field")];
        if (!field.value().is_string()) throw Error(fmt::format("the field {} must be a string.", option));
        std::ranges::replace(option, '_', '-');
        if (const std::string value = field.value(); !value.empty()) values[option] = {value};
    }
    const cli::Arguments arguments(std::move(values));
    const std::shared_ptr<const Game> game = game_of(arguments.get("game").value_or(""));
    return {game, cli::read_record(arguments, *game)};
}

Json Explorer::describe(const Subject& subject) {
    const Game& game = *subject.game;
    const Position position = subject.record.end(game);
    std::vector<Move> legal;
    game.moves(position, legal);
    Json json = cli::identify(game, position);
    json["start"] = cli::identify(game, subject.record.start);
    json["played"] = cli::json_of(game, subject.record.moves);
    json["legal"] = cli::json_of(game, legal);
    json["over"] = legal.empty() ? Json(cli::say_finished(game, position)) : Json();
    json["text"] = game.drawing().draw(position);
    json["board"] = cli::json_of(game, game.drawing().scene(position));
    return json;
}

void Explorer::analyze(const Subject& subject, const std::function<bool(const Json&)>& tell) {
    const std::unique_ptr<std::atomic<int>, void (*)(std::atomic<int>*)> counted(
        &analyses_, [](std::atomic<int>* count) { --*count; });
    // They never get all connections, so the page is always answered.
    if (++analyses_ > LocalServer::most_connections * 3 / 4)
        throw Refusal(503, "too many analyses are waiting. Try again in a moment.");
    while (!free_seats_.try_acquire_for(std::chrono::milliseconds(100))) {
        if (*limits_.interrupt || !tell({{"done", false}})) return;
    }
    const std::unique_ptr<std::counting_semaphore<>, void (*)(std::counting_semaphore<>*)> seat(
        &free_seats_, [](std::counting_semaphore<>* seats) { seats->release(); });

    const Game& game = *subject.game;
    const Position position = subject.record.end(game);
    solvers::SearchOptions options = catalog::search_options(registry_, game, {});
    options.threads = 1;
    options.memory = memory_;
    const std::unique_ptr<solvers::Search> search = catalog::make_search(game, options);
    solvers::Evaluator evaluator(game, search->options());
    solvers::Budget budget(limits_);
    const auto report = [&](const solvers::Analysis& analysis, bool is_done) {
        Json json =
            json_of({game, position, options, analysis.result, budget.nodes(), budget.seconds()}, analysis, evaluator);
        json["done"] = is_done;
        if (!tell(json)) budget.stop(solvers::Stop::signal);
    };
    const auto observer = [&](const solvers::Analysis& analysis) { report(analysis, false); };
    report(solvers::analyze(*search, position, solvers::Goal::distance, budget, observer), true);
}

}  // namespace zermelo::explorer
