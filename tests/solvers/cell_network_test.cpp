// The networks that guide the searches of line games, and their learner.

#include <gmock/gmock.h>

#include "catalog/cell_networks.hpp"
#include "catalog/line_boards.hpp"
#include "cells/cell_weights.hpp"
#include "line/pattern_board.hpp"
#include "line/shape_board.hpp"
#include "support/catalogue.hpp"
#include "support/oracle.hpp"

namespace zermelo::test {
namespace {

using solvers::CellLearner;
using solvers::CellSample;
using solvers::CellTask;
using solvers::ShippedWeights;

template <int Capacity>
auto empty_board(const Game& game) {
    return games::PatternBoard<Capacity>(dynamic_cast<const GameOf<games::LineRules<Capacity>>&>(game).rules());
}

TEST(CellNetwork, EveryInstructionSetGivesTheSameForecast) {
    using Board = games::PatternBoard<32>;
    const std::unique_ptr<Game> game = make_game("torus5:k=4");
    const auto forecast = [&](solvers::InstructionSet instructions, bool takes_detour) {
        Board board = empty_board<32>(*game);
        solvers::CellForecaster<Board> forecaster(shipped_cell_network(ShippedWeights::moves), instructions);
        if (takes_detour) board.set({Board::Cells::of(3) | Board::Cells::of(4), Board::Cells::of(12)});
        forecaster.forecast(board, false);
        board.set({Board::Cells::of(12) | Board::Cells::of(6), Board::Cells::of(7)});
        forecaster.forecast(board, true);
        std::vector<int> numbers;
        for (std::size_t readout = 0; readout < solvers::most_readouts; ++readout) {
            numbers.push_back(forecaster.value(readout));
            board.free().for_each([&](Cell cell) { numbers.push_back(forecaster.score(readout, cell)); });
        }
        return numbers;
    };
    EXPECT_EQ(forecast(solvers::InstructionSet::portable, false), forecast(solvers::widest_instruction_set(), true));
}

TEST(CellNetwork, ForecastsTheCostThatItsLearnerDoesInRealNumbers) {
    const std::unique_ptr<Game> game = make_game("plane11:k=5");
    games::PatternBoard<128> board = empty_board<128>(*game);
    const solvers::CellNetwork& network = shipped_cell_network(ShippedWeights::zones);
    solvers::CellForecaster<games::PatternBoard<128>> forecaster(network);
    solvers::Dice dice(1, 1);
    const auto learner = std::make_unique<CellLearner>(CellTask::zones, &network, dice);
    for (const Cell cell : {60, 49, 50, 70, 61, 59, 39, 72, 38, 0}) {
        const bool attacker_moves = board.stone_count() % 2 == 1;
        board.place(attacker_moves ? 1 : 0, cell);
        forecaster.forecast(board, attacker_moves);
        CellSample sample = solvers::sample_of(board, attacker_moves);
        sample.target = CellSample::CostTarget{static_cast<float>(forecaster.value(0)) / 64};
        EXPECT_LT(learner->loss_of(sample), 1);
    }
}

void expect_the_learners_forecasts(const std::string& spec, ShippedWeights weights) {
    SCOPED_TRACE(spec);
    const std::unique_ptr<Game> game = make_game(spec);
    const auto guides = catalog::guides_of(*game);
    const auto guide = guides->make();
    solvers::Dice dice(1, 1);
    const auto learner = std::make_unique<CellLearner>(CellTask::moves, &shipped_cell_network(weights), dice);
    Position position = game->start(std::nullopt);
    std::vector<Move> moves;
    for (const Move played : {14, 21, 15, 13, 8, 22}) {
        position = game->play(position, played);
        game->moves(position, moves);
        const std::span<const solvers::Forecast> forecasts = guide->forecast(position, Player::x, moves);
        CellSample sample = guide->sample();
        std::vector<CellSample::MoveTarget> targets;
        for (std::size_t i = 0; i < moves.size(); ++i)
            targets.push_back({sample.place_of(moves[i]), solvers::Prospect::of(forecasts[i])});
        sample.target = targets;
        EXPECT_LT(learner->loss_of(sample), 1);
    }
}

TEST(CellGuide, ForecastsTheMovesThatItsLearnerDoesInRealNumbers) {
    expect_the_learners_forecasts("torus6:k=5", ShippedWeights::moves);
    expect_the_learners_forecasts("torus6:shape=y", ShippedWeights::shapes);
    expect_the_learners_forecasts("plane9:shape=snaky,rule=maker-breaker", ShippedWeights::shapes);
}

// Elly lies on 3×3 in 16 ways, and half of them hold the centre.
TEST(ShapeBoard, CountsEachSidesOpenLinesByTheStonesThatTheyLack) {
    const std::unique_ptr<Game> game = make_game("plane3:shape=elly");
    games::ShapeBoard board(dynamic_cast<const GameOf<games::LineRules<32>>&>(*game).rules());
    board.set(game->play(game->start(std::nullopt), 4), Player::x);
    const auto lines_lacking = [&](int side, int lacking) {
        int count = 0;
        board.for_each_open_line(side, lacking, [&](auto /*cells*/) { ++count; });
        return count;
    };
    EXPECT_EQ(lines_lacking(0, 3), 8);
    EXPECT_EQ(lines_lacking(0, 4), 8);
    EXPECT_EQ(lines_lacking(1, 3), 0);
    EXPECT_EQ(lines_lacking(1, 4), 8);
    // A corner is the foot of two copies through the centre, and lies on four of the others.
    std::vector<std::pair<int, int>> patterns;
    board.for_each_pattern(0, [&](int attackers, int defenders) { patterns.emplace_back(attackers, defenders); });
    EXPECT_EQ(patterns.at(1), std::pair(16 + 2, 16));
    EXPECT_EQ(patterns.at(2), std::pair(32 + 4, 32 + 4));
}

TEST(CellGuide, RandomWeightsChangeNoAnswer) {
    std::mt19937 random(2);
    const auto network = std::make_shared<solvers::CellNetwork>(solvers::CellNetwork{{CellTask::moves}});
    for (const char* spec : {"plane5:k=4", "torus5:k=4", "cylinder4:rule=maker-breaker", "torus5:shape=p"}) {
        const std::unique_ptr<Game> game = make_game(spec);
        Oracle oracle(*game);
        for (const solvers::Solver solver : fast_solvers) {
            solvers::CellNetwork::for_each_run(
                [&]<class Run>(Run& run) {
                    for (auto& number : run) number = static_cast<typename Run::value_type>(random());
                },
                *network);
            const Position position = random_endgame(*game, random, 20'000);
            const auto search = make_search(*game, {.solver = solver, .guides = catalog::guides_of(*game, network)});
            oracle.expect_true(position, solvers::Goal::distance, solve(*search, position, solvers::Goal::distance));
        }
    }
}

class CellLearning : public testing::TestWithParam<const char*> {
protected:
    std::unique_ptr<CellLearner> learner_from(const solvers::CellNetwork* first) {
        return std::make_unique<CellLearner>(course.task, first, dice);
    }

    float mean_loss(const CellLearner& learner) const {
        float sum = 0;
        for (const CellSample& sample : samples) sum += learner.loss_of(sample);
        return sum / static_cast<float>(samples.size());
    }

    // The share of the loss that is left, if `keep` picks the part of each gradient to step by.
    float loss_left_after(int steps, float rate, auto keep) {
        const auto learner = learner_from(nullptr);
        const float before = mean_loss(*learner);
        std::vector<solvers::RealCellNetwork> gradients(2, {course.task});
        for (int step = 0; step < steps; ++step) {
            gradients[1] = {course.task};
            for (const CellSample& sample : samples) learner->add_gradient(sample, gradients[1]);
            keep(gradients[1], gradients[0]);
            learner->step(std::span(gradients).first(1), rate);
        }
        return mean_loss(*learner) / before;
    }

    solvers::Dice dice{1, 1};
    solvers::CellCourse course = catalog::course_of(make_game(GetParam()));
    const solvers::CellNetwork& shipped =
        shipped_cell_network(course.task == CellTask::zones ? ShippedWeights::zones : ShippedWeights::moves);
    std::vector<CellSample> samples = course.games.front()(shipped, dice, 32);
};

INSTANTIATE_TEST_SUITE_P(BothTasks, CellLearning, testing::Values("plane10:k=5", "klein6:k=5"));

TEST_P(CellLearning, BeginsWithTheWeightsThatItIsGiven) {
    const auto learner = learner_from(&shipped);
    EXPECT_LT(mean_loss(*learner), mean_loss(*learner_from(nullptr)) / 2);
    EXPECT_TRUE(write_cell_weights(learner->rounded()) == write_cell_weights(shipped));
}

TEST_P(CellLearning, FitsAFewSamples) {
    EXPECT_LT(loss_left_after(150, 0.003F, [](const auto& whole, auto& part) { part = whole; }), 0.5);
}

TEST_P(CellLearning, TheGatesAloneLowerTheLoss) {
    const auto gates = [](const auto& whole, auto& part) {
        for (const int head : {0, 1}) part.heads[head].gates = whole.heads[head].gates;
    };
    EXPECT_LT(loss_left_after(20, 0.01F, gates), 0.95);
}

}  // namespace
}  // namespace zermelo::test
