#include "tuner/tuner.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <iterator>

namespace zermelo::test {
namespace {

tuner::Fit fit_from_neutral(tuner::Problem problem, const tuner::Openings& openings, int steps, std::uint64_t seed) {
    problem.openings = {openings};
    return tuner::fit(problem, problem.neutral, steps, seed);
}

TEST(Tuner, LowersTheNodesOfHeldOutOpenings) {
    const tuner::Fit plain = fit_from_neutral(tuner::problem_without_gravity(), {"plane:w=6,h=4,k=4", 4}, 200, 1);
    EXPECT_LT(plain.after, plain.before - 0.25);
    const tuner::Fit falling =
        fit_from_neutral(tuner::problem_with_gravity(), {"plane:w=5,h=4,k=4,gravity=true", 5}, 100, 1);
    EXPECT_LT(falling.after, falling.before - 0.25);
}

TEST(Tuner, GivesTheSameWeightsForTheSameSeed) {
    const auto weights_for = [](std::uint64_t seed) {
        return tuner::initialiser_of(
            fit_from_neutral(tuner::problem_without_gravity(), {"plane:w=5,h=4,k=4", 3}, 20, seed).weights);
    };
    EXPECT_EQ(weights_for(1), weights_for(1));
    EXPECT_NE(weights_for(1), weights_for(2));
}

TEST(Tuner, PrintsTheShippedWeightsAsTheirSourceHasThem) {
    std::ifstream file(SOURCE_FOLDER "/games/line/line_estimate.hpp");
    std::string source(std::istreambuf_iterator<char>(file), {});
    std::string printed = tuner::initialiser_of(games::fitted_weights);
    for (std::string* text : {&source, &printed}) std::erase_if(*text, [](char c) { return c == ' ' || c == '\n'; });
    EXPECT_THAT(source, testing::HasSubstr(printed));
}

}  // namespace
}  // namespace zermelo::test
