#include "cli/rules_sample.hpp"

#include <random>

#include "zermelo/detail/digest.hpp"

namespace zermelo::cli {

std::string sample_of_rules(const detail::Recipe& recipe, const Game& game, const Position& position) {
    if (recipe.plugins().empty()) return "";
    constexpr int games = 1000;
    constexpr int most_plies = 1000;
    std::mt19937 random(1);
    detail::Digest digest;
    std::vector<Move> moves;
    for (int played = 0; played < games; ++played) {
        Position now = position;
        for (int ply = 0; ply < most_plies && !game.outcome(now); ++ply) {
            game.moves(now, moves);
            if (moves.empty()) break;
            digest.add(fmt::format("{}{} ", name(game.to_move(now)), moves.size()));
            now = game.play(now, moves[random() % moves.size()]);
        }
        const std::optional<Outcome> outcome = game.outcome(now);
        digest.add(fmt::format("{}\n", outcome ? name(*outcome) : ""));
    }
    return digest.text();
}

}  // namespace zermelo::cli
