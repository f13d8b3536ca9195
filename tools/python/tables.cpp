#include "tables.hpp"

#include "operations/results.hpp"

namespace zermelo::python {

Table::Table(api::OpenTable open, std::size_t memory_cap)
    : open_(std::move(open)),
      memory_cap_(memory_cap),
      reader_(open_.game(), open_.table, open_.memory_left(memory_cap) / 2) {}

py::object Table::facts() const {
    Tabulation summary = summary_of(open_, open_.memory_left(memory_cap_) / 2);
    summary.table = open_.table->file.records->path();
    summary.bytes = open_.table->file.records->size();
    Json json = api::json_of(summary);
    for (const char* effort : {"threads", "nodes", "seconds"}) json.erase(effort);
    return object_of(json);
}

bool Table::holds_with(api::PositionInput input, Player mover) try {
    input.to_move = mover;
    return reader_.value(read_record(open_.game(), input, memory_cap_).end).has_value();
} catch (const proof::Rejection&) {
    throw;
} catch (const Error&) {
    return false;
}

py::object Table::look_up(const api::PositionInput& input, bool is_array) {
    const Game& game = open_.game();
    const Position position = read_record(game, input, memory_cap_).end;
    if (is_array && game.knowledge().has_cycles() != false && holds_with(input, opponent(game.to_move(position)))) {
        throw Error(
            "this board does not show who is to move. Give its text from the array \"position\", or a Position with "
            "to_move.");
    }
    const std::optional<tablebase::Value> value = reader_.value(position);
    if (!value) return py::none();
    std::vector<Move> best;
    for (const auto& rated : reader_.rate_moves(position)) {
        if (rated.value == value) best.push_back(rated.move);
    }
    Json json = api::identify(game, position);
    json["result"] = name(value->outcome);
    json["possible"] = Json::array({name(value->outcome)});
    json["plies"] = value->outcome == Outcome::draw ? Json() : Json(value->plies);
    json["best_moves"] = api::written_moves(game, best);
    json["best_move_names"] = api::named_moves(game, best);
    return object_of(json);
}

}  // namespace zermelo::python
