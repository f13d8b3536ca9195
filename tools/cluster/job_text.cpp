#include "job_text.hpp"

#include "operations/stored_work.hpp"
#include "zermelo/detail/notation.hpp"
#include "zermelo/detail/quantities.hpp"
#include "zermelo/detail/search_path.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::cluster {
namespace {

Player read_player(const Json& json) {
    return static_cast<Player>(detail::choose(json.get<std::string>(), {"X", "O"}, "side"));
}

// [move, whether the attacker wins] or [move, proof number, disproof number].
solvers::RootMove read_root_move(const Game& game, const Position& position, const Json& json) {
    const Move move = game.notation().read_move(position, json.at(0).get<std::string>());
    if (json.size() == 2) return {move, ProofNumbers::of(verdict_of(json[1].get<bool>()))};
    if (game.outcome(game.play(position, move))) throw Error("a move that ends the game is left open.");
    const auto number = [&](int place) {
        return static_cast<ProofNumbers::Number>(read_whole(json.at(place), 1, ProofNumbers::largest));
    };
    return {move, {number(1), number(2)}};
}

}  // namespace

std::uint64_t read_whole(const Json& json, std::uint64_t least, std::uint64_t most) {
    return detail::read_number(json.dump(), "a number", least, most);
}

Json json_of(const Game& game, const solvers::Job& job) {
    Json json{{"position", api::exact_text(game, job.position)},
              {"to_move", name(game.to_move(job.position))},
              {"attacker", name(job.attacker)}};
    if (job.plies != Question::unlimited) json["plies"] = job.plies;
    if (job.nodes != solvers::without_end) json["node_limit"] = job.nodes;
    if (job.proves) json["proves"] = *job.proves;
    return json;
}

Json json_of(const Game& game, const solvers::JobResult& result) {
    Json json{{"nodes", result.nodes}, {"seconds", detail::to_microseconds(result.seconds)}};
    if (result.proof) {
        json["proof_nodes"] = result.proof->nodes;
    } else if (result.moves) {
        Json& moves = json["moves"] = Json::array();
        for (const auto [move, numbers] : *result.moves) {
            moves.push_back(numbers.solved() ? Json::array({game.write_move(move), numbers.verdict() == Verdict::yes})
                                             : Json::array({game.write_move(move), numbers.proof, numbers.disproof}));
        }
    }
    return json;
}

solvers::Job read_job(const Game& game, const Json& json) {
    solvers::Job job{game.read_position(json.at("position").get<std::string>(), read_player(json.at("to_move"))),
                     read_player(json.at("attacker"))};
    if (game.outcome(job.position)) throw Error("a job's game is over.");
    if (json.contains("plies")) job.plies = static_cast<int>(read_whole(json["plies"], 1, detail::max_plies));
    if (json.contains("node_limit")) job.nodes = read_whole(json["node_limit"], 0, solvers::without_end);
    if (json.contains("proves")) job.proves = json["proves"].get<bool>();
    return job;
}

solvers::JobResult read_result(const Game& game, const Position& position, const Json& json) {
    solvers::JobResult result{.nodes = read_whole(json.at("nodes"), 0, solvers::without_end),
                              .seconds = json.at("seconds")};
    if (json.contains("proof_nodes")) result.proof = {read_whole(json["proof_nodes"], 1, solvers::without_end)};
    if (json.contains("moves")) {
        result.moves.emplace();
        for (const Json& move : json["moves"].get_ref<const Json::array_t&>())
            result.moves->push_back(read_root_move(game, position, move));
    }
    return result;
}

}  // namespace zermelo::cluster
