#pragma once

#include "support/oracle.hpp"

namespace zermelo::test {

// Exact values where play may be endless, by the definition: round n finds the positions that are won in n plies.
class ValueIteration {
public:
    explicit ValueIteration(const Game& game, const std::optional<Position>& start = std::nullopt);

    const std::vector<Position>& positions() const { return positions_; }
    Value value(const Position& position) const { return values_[numbers_.at(game_->key(position))]; }

private:
    const Game* game_;
    std::vector<Position> positions_;
    std::map<AnyKey, std::size_t> numbers_;
    std::vector<Value> values_;
};

}  // namespace zermelo::test
