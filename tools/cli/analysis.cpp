#include "cli/analysis.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/quantities.hpp"

namespace zermelo::cli {

std::optional<int> estimate_of(const Game& game, const Position& position, const solvers::MoveValue& value,
                               solvers::Evaluator& evaluator) {
    if (note_of(value.proved, game.to_move(position)) != "?") return std::nullopt;
    const Position next = game.play(position, value.move);
    const std::optional<Evaluation> evaluation = evaluator(next);
    if (!evaluation) return std::nullopt;
    return game.to_move(next) == game.to_move(position) ? evaluation->for_mover : -evaluation->for_mover;
}

std::string note_of(const solvers::Proved& proved, Player mover) {
    if (!proved.outcome()) return proved.allows(win_for(mover)) ? "?" : "N";
    if (proved.outcome() == Outcome::draw) return "D";
    return (proved.outcome() == win_for(mover) ? "W" : "L") + (proved.plies() ? std::to_string(*proved.plies()) : "");
}

std::string say_value(const solvers::Proved& proved, Player mover) {
    if (!proved.outcome()) {
        if (!proved.allows(win_for(mover))) return "draws or loses";
        return proved.allows(win_for(opponent(mover))) ? "unknown" : "wins or draws";
    }
    if (proved.outcome() == Outcome::draw) return "draws";
    return (proved.outcome() == win_for(mover) ? "wins" : "loses") +
           (proved.plies() ? " in " + write_count(*proved.plies(), "ply", "plies") : "");
}

Json json_of(const Game& game, const Position& position, const solvers::Analysis& analysis,
             solvers::Evaluator& evaluator) {
    Json moves = Json::array();
    for (const solvers::MoveValue& value : analysis.moves) {
        Json& move = moves.emplace_back(Json{{"move", game.write_move(value.move)}});
        move.update(json_of(value.proved));
        move["best"] = value.is_best;
        const std::optional<int> estimate = estimate_of(game, position, value, evaluator);
        if (estimate) move["estimate"] = *estimate;
    }
    return moves;
}

}  // namespace zermelo::cli
