#pragma once

#include <random>

#include "search/search.hpp"

namespace zermelo::solvers {

// Compares alphabeta with pns on positions like those that a question's proof is made of. It follows a line on which
// one side plays the move that looks best and the other any, and both solvers work back along it from the end.
class SampleRace {
public:
    // Each solver gets the options' memory.
    SampleRace(const Game& game, SearchOptions options) : game_(&game), options_(std::move(options)) {}

    // On one more line from an unfinished position. Each solver gets about so many `nodes`.
    void run(const Position& position, Question question, std::uint64_t nodes, Budget& budget);

    // The nodes that pns has needed so far, for each 100 of alphabeta's.
    std::uint64_t percent() const { return 100 * needed_[1] / needed_[0]; }

private:
    // Its end comes first.
    std::vector<std::pair<Position, Question>> line_from(Position position, Question question);

    const Game* game_;
    SearchOptions options_;
    std::mt19937 random_;
    bool attacker_chooses_ = false;
    std::array<std::unique_ptr<Search>, 2> searches_;
    std::array<std::uint64_t, 2> needed_{100, 100};  // so that the first few nodes count for little
};

}  // namespace zermelo::solvers
