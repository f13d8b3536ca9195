#include "operations/stored_work.hpp"

#include <fmt/format.h>

#include <random>

#include "graph/playout.hpp"
#include "operations/operations.hpp"
#include "zermelo/detail/digest.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::api {

std::string exact_text(const Game& game, const Position& position) {
    std::string text = game.write_position(position);
    if (game.key(game.read_position(text, game.to_move(position))) == game.key(position)) return text;
    throw Error(fmt::format("no proof, table or job can name the position {}: {} reads that text as another position.",
                            detail::quote(text), game.spec()));
}

std::string sample_of_rules(const catalog::Setup& setup, const Position& position, bool with_scores) {
    if (setup.recipe.plugins().empty()) return "";
    const Game& game = *setup.game;
    constexpr int games = 1000;
    constexpr int most_plies = 1000;
    std::mt19937 random(1);
    detail::Digest digest;
    const auto add = [&](const Position& now, int /*ply*/, const std::vector<Move>& moves) {
        digest.add(fmt::format("{}{} ", name(game.to_move(now)), moves.size()));
    };
    for (int played = 0; played < games; ++played) {
        const Position now = solvers::play_randomly(game, position, most_plies, random, add);
        const std::optional<Outcome> outcome = game.outcome(now);
        if (with_scores && outcome) digest.add(fmt::format("{} ", game.score(now)));
        digest.add(fmt::format("{}\n", outcome ? name(*outcome) : ""));
    }
    return digest.text();
}

}  // namespace zermelo::api
