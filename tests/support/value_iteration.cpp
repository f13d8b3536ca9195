#include "support/value_iteration.hpp"

namespace zermelo::test {

ValueIteration::ValueIteration(const Game& game, const std::optional<Position>& start)
    : game_(&game), positions_{start.value_or(game.start(std::nullopt))}, numbers_{{game.key(positions_[0]), 0}} {
    std::vector<std::vector<std::size_t>> children;
    std::vector<Move> moves;
    for (std::size_t i = 0; i < positions_.size(); ++i) {
        values_.push_back({game.outcome(positions_[i]).value_or(Outcome::draw), 0});
        game.moves(positions_[i], moves);
        children.emplace_back();
        for (const Move move : moves) {
            const Position next = game.play(positions_[i], move);
            const auto [place, is_new] = numbers_.emplace(game.key(next), positions_.size());
            if (is_new) positions_.push_back(next);
            children[i].push_back(place->second);
        }
    }
    for (int plies = 1, found = 1; std::exchange(found, 0) > 0; ++plies) {
        for (std::size_t i = 0; i < values_.size(); ++i) {
            if (children[i].empty() || values_[i].outcome != Outcome::draw) continue;
            const Player mover = game.to_move(positions_[i]);
            const auto won_by = [&](Player side) {
                return std::ranges::count_if(children[i],
                                             [&](std::size_t child) { return values_[child].wins(side, plies - 1); });
            };
            if (won_by(mover) == 0 && won_by(opponent(mover)) < std::ssize(children[i])) continue;
            values_[i] = {win_for(won_by(mover) > 0 ? mover : opponent(mover)), plies};
            ++found;
        }
    }
}

}  // namespace zermelo::test
