#include "explorer.hpp"

#include <fmt/format.h>

#include "operations/results.hpp"
#include "text/form.hpp"
#include "text/pages.hpp"

namespace zermelo::explorer {
namespace {

constexpr std::size_t games_kept = 4;

Json json_in_words(const api::Analyzed& analyzed, bool is_done) {
    Json json = json_of(analyzed);
    for (std::size_t i = 0; const MoveValue& value : analyzed.moves) {
        json["moves"][i]["note"] = api::note_of(value, analyzed.to_move);
        json["moves"][i++]["words"] = api::say_value(value, analyzed.to_move);
    }
    json["words"] = api::say_proved(analyzed.found.result.proved, analyzed.to_move);
    json["done"] = is_done;
    return json;
}

// Those that are not empty.
Json fields_of(const std::string& body) {
    const auto is_shallow = [](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
        if (depth > 1) throw Error("each field of the request must be a string.");
        return true;
    };
    const Json request = Json::parse(body, is_shallow, false);
    if (!request.is_object()) throw Error("the request must be a JSON object.");
    const std::vector<std::string> names{"game",     "position", "to_move",    "last_move",
                                         "notation", "marks",    "cell_order", "moves"};
    Json fields = Json::object();
    for (const auto& field : request.items()) {
        const std::string& name = names[detail::choose(field.key(), names, "field")];
        if (!field.value().is_string()) throw Error(fmt::format("the field {} must be a string.", name));
        if (!api::text_of(field.value()).empty()) fields[name] = field.value();
    }
    return fields;
}

}  // namespace

Explorer::Explorer(const std::vector<std::string>& plugins, const std::optional<std::string>& first,
                   AnalyzeOptions options)
    : catalog_(plugins, games_kept),
      options_(std::move(options)),
      given_(options_.table.empty()
                 ? api::OpenTable()
                 : api::open_table(catalog_, std::exchange(options_.table, {}), options_.memory, first)),
      first_(given_.setup ? given_.setup : catalog_.open(first.value_or("torus3"), options_.memory)),
      lanes_(api::lanes_of_server(api::divide_memory(options_.memory, first_->recipe.memory).search)),
      free_lanes_(lanes_.count) {}

Json Explorer::games() const {
    Json list = Json::array();
    for (const detail::GameKind& kind : catalog_.registry().games())
        list.push_back({{"name", kind.name}, {"summary", kind.summary}});
    return {{"first", first_->game->spec()}, {"games", list}};
}

Query Explorer::read(const std::string& body) const {
    auto request = api::read_options<api::Request<AnalyzeOptions>>(fields_of(body));
    request.options = options_;
    const std::string spec = request.game.value_or(first_->game->spec());
    const bool is_first = spec == first_->game->spec();
    // A plugin might take a parameter for a path.
    if (!is_first &&
        (spec.find('/') != std::string::npos || detail::lower_case(spec).find(".toml") != std::string::npos))
        throw Error("the explorer opens no file for a page. Start it with that game: zermelo serve --game FILE.toml");
    const api::Context context = check(is_first ? first_ : catalog_.open(spec, options_.memory), request);
    return {context.on_one_thread(lanes_.memory), context.record()};
}

Json Explorer::describe(const Query& query) {
    const Game& game = query.context.game();
    const Position& position = query.record.end;
    std::vector<Move> legal;
    game.moves(position, legal);
    Json json = api::identify(game, position);
    json["start"] = api::identify(game, query.record.start);
    json["played"] = api::written_moves(game, query.record.moves);
    json["legal"] = api::written_moves(game, legal);
    json["over"] = legal.empty() ? Json(api::say_finished(game, position)) : Json();
    json["text"] = game.drawing().draw(position);
    json["board"] = api::scene_of(game, position);
    return json;
}

void Explorer::offer_table(Query& query) {
    std::unique_lock lock(mutex_);
    const api::OpenTable latest = latest_;
    lock.unlock();
    const Game& game = query.context.game();
    for (const api::OpenTable& open : {given_, latest}) {
        if (!open.table || open.game().spec() != game.spec()) continue;
        if (solvers::TableReader(game, open.table, 0).find(query.record.end))
            return query.context.use_table(open.table);
    }
}

void Explorer::analyze(Query query, const std::function<bool(const Json&)>& tell) {
    const std::unique_ptr<std::atomic<int>, void (*)(std::atomic<int>*)> counted(
        &analyses_, [](std::atomic<int>* count) { --*count; });
    // They never get all connections, so the page is always answered.
    if (++analyses_ > LocalServer::most_connections * 3 / 4)
        throw Refusal(503, "too many analyses are waiting. Try again in a moment.");
    while (!free_lanes_.try_acquire_for(std::chrono::milliseconds(100))) {
        if (options_.stop.stop_requested() || !tell({{"done", false}})) return;
    }
    const std::unique_ptr<std::counting_semaphore<>, void (*)(std::counting_semaphore<>*)> lane(
        &free_lanes_, [](std::counting_semaphore<>* lanes) { lanes->release(); });

    offer_table(query);
    // Its search must be freed before its lane is.
    api::Context context = std::move(query.context);
    const auto observer = [&](const api::Analyzed& so_far) {
        if (!tell(json_in_words(so_far, false))) context.last_budget().stop(solvers::Stop::signal);
    };
    const api::Analyzed analyzed = run(context, query.record, options_, observer);
    if (const auto table = context.tablebase(); table && !table->is_stored) {
        const std::scoped_lock lock(mutex_);
        latest_ = {context.setup, table};
    }
    tell(json_in_words(analyzed, true));
}

}  // namespace zermelo::explorer
