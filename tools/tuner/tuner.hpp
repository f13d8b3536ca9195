#pragma once

// Fits the weights that order moves under gravity, by simultaneous perturbation (Spall 1992). Each step moves all
// the weights at once in a random direction and in the opposite one, and solves one random opening with both. The
// weights then move toward the side that took fewer nodes. So a step takes two searches, however many weights there
// are.

#include <cstdint>
#include <string>
#include <vector>

#include "line/gravity_weights.hpp"

namespace zermelo::tuner {

// The positions after so many random moves. There must be many more of them than are held out.
struct Openings {
    std::string game;  // the spec of a grid with gravity
    int stones;
};

// What the shipped weights are meant for.
std::vector<Openings> usual_openings();

struct Fit {
    games::GravityWeights weights;
    // The mean of log2 of the nodes that alphabeta takes for the distance, over openings that no step has used.
    double before;
    double after;
};

Fit fit(const std::vector<Openings>& openings, const games::GravityWeights& start, int steps, std::uint64_t seed);

// The definition of `fitted_weights`, in C++.
std::string initialiser_of(const games::GravityWeights& weights);

}  // namespace zermelo::tuner
