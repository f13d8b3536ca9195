#pragma once

// Fits the weights that order the moves of line games, by simultaneous perturbation (Spall 1992). Each step moves all
// the weights at once in a random direction and in the opposite one, and solves one random opening with both. The
// weights then move toward the side that took fewer nodes. So a step takes two searches, however many weights there
// are.

#include <cstdint>
#include <string>
#include <vector>

#include "line/line_estimate.hpp"
#include "search/solve.hpp"

namespace zermelo::tuner {

// The positions after so many random moves. There must be many more of them than are held out.
struct Openings {
    std::string game;  // the spec of a grid or a cube
    int stones;
};

// What to fit, and on which searches.
struct Problem {
    std::vector<Openings> openings;
    solvers::Solver solver;
    solvers::Goal goal;
    games::OrderingWeights neutral;       // a start that knows nothing
    games::OrderingWeights perturbation;  // how far each weight is moved at first; 0 leaves it alone
    int held_out = 30;                    // for each game
};

Problem problem_without_gravity();
Problem problem_with_gravity();

struct Fit {
    games::OrderingWeights weights;
    // The mean of log2 of the nodes, over openings that no step has used.
    double before;
    double after;
};

Fit fit(const Problem& problem, const games::OrderingWeights& start, int steps, std::uint64_t seed);

// The definition of `fitted_weights`, in C++.
std::string initialiser_of(const games::OrderingWeights& weights);

}  // namespace zermelo::tuner
