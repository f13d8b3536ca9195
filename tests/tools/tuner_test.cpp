#include "tuner/tuner.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <iterator>

namespace zermelo::test {
namespace {

tuner::Fit fit_from_neutral(int steps, std::uint64_t seed) {
    return tuner::fit({{"plane:w=5,h=4,k=4,gravity=true", 5}}, {}, steps, seed);
}

TEST(Tuner, LowersTheNodesOfHeldOutOpenings) {
    const tuner::Fit fit = fit_from_neutral(100, 1);
    EXPECT_LT(fit.after, fit.before - 0.25);
}

TEST(Tuner, GivesTheSameWeightsForTheSameSeed) {
    const auto weights_for = [](std::uint64_t seed) {
        return tuner::initialiser_of(fit_from_neutral(20, seed).weights);
    };
    EXPECT_EQ(weights_for(1), weights_for(1));
    EXPECT_NE(weights_for(1), weights_for(2));
}

TEST(Tuner, PrintsTheShippedWeightsAsTheirSourceHasThem) {
    std::ifstream file(SOURCE_FOLDER "/games/line/gravity_weights.hpp");
    std::string source(std::istreambuf_iterator<char>(file), {});
    std::string printed = tuner::initialiser_of(games::fitted_weights);
    for (std::string* text : {&source, &printed}) std::erase_if(*text, [](char c) { return c == ' ' || c == '\n'; });
    EXPECT_THAT(source, testing::HasSubstr(printed));
}

}  // namespace
}  // namespace zermelo::test
