#pragma once

#include "zermelo/detail/game.hpp"

namespace zermelo {

// A game's guesses, which steer a search or an engine but never decide an answer. No member is required.
class Guidance {
public:
    // For play where no search reaches the end. Empty if the game has no such hook.
    virtual std::optional<Evaluation> evaluate(const Position& /*position*/) const { return std::nullopt; }

    // The input of the network, for searches and for training. A game without features has no words, and no network.
    virtual std::size_t feature_words() const { return 0; }
    virtual void write_features(const Position& /*position*/, Question /*question*/, std::uint64_t* /*words*/) const {}

protected:
    ~Guidance() = default;
};

}  // namespace zermelo
