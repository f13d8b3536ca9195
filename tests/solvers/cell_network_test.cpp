// The network that guides the zone search, and its learner.

#include <gmock/gmock.h>

#include "catalog/zones.hpp"
#include "catalog/zones_definition.hpp"
#include "support/catalogue.hpp"

namespace zermelo::test {
namespace {

TEST(CellNetwork, EveryInstructionSetGivesTheSameForecast) {
    using Board = games::ZoneBoard<32>;
    const std::unique_ptr<Game> game = make_game("torus5:k=4");
    const auto make_board = catalog::board_maker(dynamic_cast<const GameOf<games::LineRules<32>>&>(*game).rules());
    const auto forecast = [&](solvers::InstructionSet instructions, bool takes_detour) {
        Board board = make_board();
        solvers::CellForecaster<Board> forecaster(solvers::shipped_cell_network(), instructions);
        if (takes_detour) board.set({Board::Cells::of(3) | Board::Cells::of(4), Board::Cells::of(12)});
        forecaster.forecast(board, false);
        board.set({Board::Cells::of(12) | Board::Cells::of(6), Board::Cells::of(7)});
        std::vector<std::int32_t> numbers(25);
        numbers.push_back(forecaster.forecast(board, true));
        forecaster.score(board.free(), numbers.data());
        return numbers;
    };
    EXPECT_EQ(forecast(solvers::InstructionSet::portable, false), forecast(solvers::widest_instruction_set(), true));
}

// Without a target, a sample's loss is the logarithm of the cost that the learner forecasts.
TEST(CellNetwork, ForecastsWhatItsLearnerDoesInRealNumbers) {
    const std::unique_ptr<Game> game = make_game("plane11:k=5");
    const auto make_board = catalog::board_maker(dynamic_cast<const GameOf<games::LineRules<128>>&>(*game).rules());
    games::ZoneBoard<128> board = make_board();
    solvers::CellForecaster<games::ZoneBoard<128>> forecaster(solvers::shipped_cell_network());
    solvers::Dice dice(1, 1);
    const auto learner = std::make_unique<solvers::CellLearner>(&solvers::shipped_cell_network(), dice);
    for (const Cell cell : {60, 49, 50, 70, 61, 59, 39, 72, 38, 0}) {
        const bool attacker_moves = board.stone_count() % 2 == 1;
        board.place(attacker_moves ? 1 : 0, cell);
        EXPECT_NEAR(forecaster.forecast(board, attacker_moves) / 64.0,
                    learner->loss_of(solvers::sample_of(board, attacker_moves, board.free(), std::vector<float>(128))),
                    1);
    }
}

class CellLearning : public testing::Test {
protected:
    float mean_loss(const solvers::CellLearner& learner) const {
        float sum = 0;
        for (const solvers::CellSample& sample : samples) sum += learner.loss_of(sample);
        return sum / static_cast<float>(samples.size());
    }

    solvers::Dice dice{1, 1};
    std::vector<solvers::CellSample> samples =
        catalog::self_plays_of(make_game("plane10:k=5")).front()(solvers::shipped_cell_network(), dice, 32);
};

TEST_F(CellLearning, BeginsWithTheWeightsThatItIsGiven) {
    const auto shipped = std::make_unique<solvers::CellLearner>(&solvers::shipped_cell_network(), dice);
    const auto random = std::make_unique<solvers::CellLearner>(nullptr, dice);
    EXPECT_LT(mean_loss(*shipped), mean_loss(*random) / 2);
    EXPECT_TRUE(write_cell_weights(shipped->rounded()) == write_cell_weights(solvers::shipped_cell_network()));
}

TEST_F(CellLearning, FitsAFewSamples) {
    const auto learner = std::make_unique<solvers::CellLearner>(nullptr, dice);
    const float before = mean_loss(*learner);
    std::vector<solvers::RealCellNetwork> gradients(1);
    for (int step = 0; step < 150; ++step) {
        for (const solvers::CellSample& sample : samples) learner->add_gradient(sample, gradients[0]);
        learner->step(gradients, 0.003F);
    }
    EXPECT_LT(mean_loss(*learner), before / 2);
}

TEST_F(CellLearning, TheGatesAloneLowerTheLoss) {
    const auto learner = std::make_unique<solvers::CellLearner>(nullptr, dice);
    const float before = mean_loss(*learner);
    std::vector<solvers::RealCellNetwork> gradients(2);
    for (int step = 0; step < 20; ++step) {
        for (const solvers::CellSample& sample : samples) learner->add_gradient(sample, gradients[1]);
        for (const int head : {0, 1}) gradients[0].heads[head].gates = gradients[1].heads[head].gates;
        gradients[1] = {};
        learner->step(gradients, 0.01F);
    }
    EXPECT_LT(mean_loss(*learner), 0.95 * before);
}

}  // namespace
}  // namespace zermelo::test
