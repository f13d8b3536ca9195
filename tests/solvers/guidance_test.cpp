// The network, its files, and how it learns.

#include <gmock/gmock.h>

#include "guidance/initial_numbers.hpp"
#include "guidance/learner.hpp"
#include "guidance/self_play.hpp"
#include "guidance/weights_file.hpp"
#include "support/catalogue.hpp"
#include "support/oracle.hpp"
#include "zermelo/detail/guidance.hpp"

namespace zermelo::test {
namespace {

using solvers::Forecast;
using solvers::InstructionSet;
using solvers::Network;

std::vector<InstructionSet> instruction_sets_here() {
    std::vector<InstructionSet> sets{InstructionSet::portable, InstructionSet::avx2, InstructionSet::avx512};
    std::erase_if(sets, [](InstructionSet set) { return set > solvers::widest_instruction_set(); });
    return sets;
}

// With `calm` at 0 every bit is random, and every sum overflows. Each step more halves the weights.
Network random_network(std::size_t words, std::mt19937& random, int calm) {
    Network network(words);
    const auto fill = [&](auto& numbers, int shift) {
        using Number = typename std::remove_reference_t<decltype(numbers)>::value_type;
        for (Number& number : numbers)
            number = static_cast<Number>(static_cast<std::make_signed_t<Number>>(random()) >> shift);
    };
    for (auto& row : network.rows) fill(row, calm);
    for (auto& head : network.heads) {
        for (auto& weights : head.weights) fill(weights, calm / 3);
        for (auto& weights : head.output_weights) fill(weights, calm);
        fill(head.biases, calm);
        fill(head.output_biases, 2 * calm);
    }
    network.take_fingerprint();
    return network;
}

// As docs/formats.md defines it.
Forecast forecast_by_definition(const Network& network, const AnyKey& features, bool attacker_moves) {
    const Network::Head& head = network.heads[attacker_moves ? 1 : 0];
    std::vector<int> first;
    for (std::size_t i = 0; i < Network::first_width; ++i) {
        int sum = network.rows.back()[i];
        for (std::size_t bit = 0; bit + 1 < network.rows.size(); ++bit)
            sum += (features[bit / 64] >> bit % 64 & 1) != 0 ? network.rows[bit][i] : 0;
        first.push_back(std::clamp(static_cast<std::int16_t>(sum) >> 4, 0, 127));
    }
    std::array<std::int64_t, 3> sums{head.output_biases[0], head.output_biases[1], head.output_biases[2]};
    for (std::size_t j = 0; j < Network::second_width; ++j) {
        int sum = head.biases[j];
        for (std::size_t i = 0; i < first.size(); ++i) sum += first[i] * head.weights[i / 4][4 * j + i % 4];
        const int unit = std::max<int>(static_cast<std::int16_t>(sum), 0) >> 3;
        for (std::size_t k = 0; k < sums.size(); ++k) sums[k] += unit * head.output_weights[k][j];
    }
    const auto output = [&](int k) { return static_cast<std::int32_t>(sums[k]) >> 11; };
    return {output(0), output(1), output(2)};
}

TEST(Network, EveryInstructionSetGivesTheDefinitionsBits) {
    std::mt19937 random(1);
    for (const int calm : {0, 7}) {
        const Network network = random_network(calm == 0 ? 16 : 3, random, calm);
        AnyKey features{};
        for (std::size_t size = 1; size < 20; size += 3) {
            // Positions share some words, and a word comes back in other places.
            std::vector<AnyKey> positions;
            std::vector<Forecast> expected;
            for (std::size_t i = 0; i < size; ++i) {
                features[random() % network.feature_words()] = (random() % 4) * 0x8765432187654321;
                positions.push_back(features);
                expected.push_back(forecast_by_definition(network, features, i % 2 == 0));
            }
            for (const InstructionSet set : instruction_sets_here()) {
                solvers::Batch batch(network, set);
                for (std::size_t i = 0; i < size; ++i)
                    std::copy_n(positions[i].begin(), network.feature_words(), batch.add(i % 2 == 0));
                EXPECT_TRUE(std::ranges::equal(batch.forecast(), expected)) << static_cast<int>(set);
            }
        }
    }
}

TEST(Network, NoForecastPassesForAnAnswer) {
    constexpr int most = 1 << 20;  // 32 bits, less the 11 that are dropped
    for (const int odds : {-most, -100, 0, 100, most}) {
        for (const int size : {-most, 0, 500, most}) {
            const ProofNumbers numbers = solvers::initial_numbers({odds, size, size});
            EXPECT_FALSE(numbers.solved());
            EXPECT_TRUE(numbers.below({ProofNumbers::largest, ProofNumbers::largest}));
            EXPECT_TRUE(odds > 0 ? numbers.proof <= numbers.disproof : numbers.proof >= numbers.disproof);
        }
    }
}

TEST(Network, RandomWeightsChangeNoAnswer) {
    std::mt19937 random(2);
    for (const char* spec : {"ultimate", "ultimate:rules=codingame", "ultimate:rules=playable", "domineering5"}) {
        const std::unique_ptr<Game> game = make_game(spec);
        Oracle oracle(*game);
        for (const int calm : {0, 7}) {
            const auto network =
                std::make_shared<Network>(random_network(game->guidance().feature_words(), random, calm));
            for (const solvers::Solver solver : fast_solvers) {
                const Position position = random_endgame(*game, random, 1000);
                const auto search = make_search(*game, {.solver = solver, .network = network});
                const solvers::Result result = solve(*search, position, solvers::Goal::distance);
                EXPECT_EQ(result.stopped, solvers::Stop::none);
                oracle.expect_true(position, solvers::Goal::distance, result);
            }
        }
    }
}

TEST(Network, ComesBackFromRealNumbersAndFromItsFile) {
    const std::unique_ptr<Game> game = make_game("ultimate");
    const Network network = solvers::read_weights(game->declarations().weights, *game);
    const std::string file = solvers::write_weights(network, *game);
    EXPECT_TRUE(solvers::write_weights(solvers::RealNetwork(network).rounded(), *game) == file);
    EXPECT_TRUE(solvers::write_weights(solvers::read_weights(file, *game), *game) == file);
}

TEST(Network, IgnoresTheFeaturesThatItsGameHasGainedSince) {
    std::mt19937 random(3);
    const std::unique_ptr<Game> game = make_game("ultimate");
    const Network older = random_network(12, random, 7);
    const Network opened = solvers::read_weights(solvers::write_weights(older, *game), *game);
    ASSERT_EQ(opened.feature_words(), game->guidance().feature_words());
    AnyKey features;
    for (std::uint64_t& word : features) word = std::uint64_t{random()} * random();
    EXPECT_EQ(forecast_by_definition(opened, features, true), forecast_by_definition(older, features, true));
    EXPECT_THROW(solvers::read_weights(solvers::write_weights(random_network(15, random, 7), *game), *game), Error);
}

TEST(Learner, EveryInstructionSetTakesTheSameStepsDownhill) {
    const std::unique_ptr<Game> game = make_game("ultimate");
    solvers::Dice dice(1, 1);
    std::vector<solvers::Sample> samples;
    solvers::self_play(*game, {}, solvers::read_weights(game->declarations().weights, *game), dice, 32, samples);
    const auto loss = [&](const Network& network) {
        float sum = 0;
        for (const solvers::Sample& sample : samples) {
            const Forecast forecast = forecast_by_definition(network, sample.features, sample.attacker_moves);
            sum += solvers::loss_of(solvers::Prospect::of(forecast), sample.target);
        }
        return sum;
    };

    const auto first = solvers::RealNetwork::at_random(game->guidance().feature_words(), dice);
    std::vector<solvers::RealNetwork> learned;
    for (const InstructionSet set : instruction_sets_here()) {
        solvers::Learner learner(first, set);
        std::vector gradients(1, solvers::RealNetwork(game->guidance().feature_words()));
        for (int step = 0; step < 20; ++step) {
            learner.add_gradient(samples, gradients.front());
            learner.step(gradients, 0.005F);
        }
        learned.push_back(learner.weights());
        EXPECT_TRUE(std::ranges::equal(learned.back().numbers(), learned.front().numbers())) << static_cast<int>(set);
    }
    EXPECT_LT(loss(learned.front().rounded()), loss(first.rounded()) / 2);
}

}  // namespace
}  // namespace zermelo::test
