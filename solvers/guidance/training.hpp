#pragma once

#include <functional>
#include <memory>

#include "guidance/network.hpp"
#include "search/budget.hpp"
#include "zermelo/detail/game.hpp"

// The training loop. In each round the current network plays against itself, and gradient descent then fits it to the
// samples of those games.
namespace zermelo::solvers {

// One question at one position, which is all that a network has to be good at.
struct Problem {
    Position position;
    Question question;
};

// What is to be learned.
struct Syllabus {
    std::optional<Problem> problem = std::nullopt;  // if there is none, the whole game
    int random_games = 0;                           // for each game of good moves, where it is the whole game
};

struct TrainingPlan {
    // Work is cut into this many parts whatever the threads, so that those cannot change the result.
    static constexpr int most_threads = 4;

    std::uint64_t positions = 0;  // to learn from; rounded up to whole rounds
    std::uint64_t seed = 1;
    int threads = 1;
    std::shared_ptr<const Network> first = nullptr;  // the weights to begin with; if null, random ones
    Syllabus syllabus = {};
};

template <class Weights>
struct BasicTrainingState {
    Weights network;
    std::uint64_t positions = 0;
    double held_out_loss = 0;  // of this network, on games that it does not learn from
};
using TrainingState = BasicTrainingState<Network>;

// Learns guidance for a game with features, from self-play alone. The plan decides every bit of the result, unless the
// budget stops it early. `report`, if given, is called before the first round and about twenty times after. Throws
// Error.
TrainingState train(const Game& game, const TrainingPlan& plan, Budget& budget,
                    const std::function<void(const TrainingState&)>& report);

}  // namespace zermelo::solvers
