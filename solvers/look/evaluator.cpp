#include "look/evaluator.hpp"

#include "zermelo/detail/guidance.hpp"

namespace zermelo::solvers {

Evaluator::Evaluator(const Game& game, const SearchOptions& options)
    : game_(&game), network_(with_guidance(game, options).network) {
    if (network_) batch_.emplace(*network_);
}

// By a network: the odds that the mover can force a win, less those that the other side can.
std::optional<Evaluation> Evaluator::operator()(const Position& position) {
    if (!batch_) return game_->guidance().evaluate(position);
    const Player mover = game_->to_move(position);
    for (const Player attacker : {mover, opponent(mover)}) {
        game_->guidance().write_features(position, {attacker}, batch_->add(attacker == mover));
    }
    const std::span<const Forecast> forecasts = batch_->forecast();
    return Evaluation{forecasts[0].odds - forecasts[1].odds};
}

}  // namespace zermelo::solvers
