#include "guidance/training.hpp"

#include "guidance/learner.hpp"
#include "guidance/parts.hpp"
#include "guidance/self_play.hpp"
#include "zermelo/detail/guidance.hpp"

namespace zermelo::solvers {
namespace {

constexpr std::size_t parts = TrainingPlan::most_threads;
// In samples for each part: how many one network plays, and how many make a step.
constexpr std::size_t round_samples = 16384;
constexpr std::size_t step_samples = 512;
// A sample costs more to make than to learn from, so each is used twice.
constexpr std::size_t passes = 2;
constexpr float top_rate = 0.0018F;

// It rises over the first rounds, and falls to nothing over the last two thirds.
float learning_rate(std::uint64_t round, std::uint64_t rounds) {
    const float left = static_cast<float>(rounds - round) / static_cast<float>(rounds);
    return top_rate * std::min({static_cast<float>(round + 1) / 4, 1.0F, 1.5F * left});
}

double held_out_loss(const Game& game, const Network& network, std::uint64_t seed) {
    Dice dice(seed, 0);
    std::vector<Sample> samples;
    self_play(game, network, dice, round_samples, samples);
    Batch batch(network);
    double sum = 0;
    for (const Sample& sample : samples) {
        std::copy_n(sample.features.begin(), network.feature_words(), batch.add(sample.attacker_moves));
        sum += loss_of(Prospect::of(batch.forecast().front()), sample.target);
    }
    return sum / round_samples;
}

class Training {
public:
    Training(const Game& game, const TrainingPlan& plan)
        : game_(game),
          helpers_(std::min(plan.threads, TrainingPlan::most_threads) - 1),
          pool_(make_thread_pool(helpers_ + 1)),
          gradients_(parts, RealNetwork(game.guidance().feature_words())) {
        // Stream 0 is the held-out games'.
        for (std::size_t part = 0; part < parts; ++part) dice_.emplace_back(plan.seed, 1 + part);
        learner_ = std::make_unique<Learner>(
            plan.first ? RealNetwork(*plan.first)
                       : RealNetwork::at_random(game.guidance().feature_words(), dice_.front()));
    }

    Network network() const { return learner_->weights().rounded(); }

    void play_and_learn(const Network& player, float rate) {
        share_parts(*pool_, helpers_, parts,
                    [&](std::size_t part) { self_play(game_, player, dice_[part], round_samples, samples_[part]); });
        for (std::size_t used = 0; used < passes * round_samples; used += step_samples) {
            const std::size_t first = used % round_samples;
            share_parts(*pool_, helpers_, parts, [&](std::size_t part) {
                learner_->add_gradient(std::span(samples_[part]).subspan(first, step_samples), gradients_[part]);
            });
            learner_->step(gradients_, rate);
        }
    }

private:
    const Game& game_;
    int helpers_;
    std::shared_ptr<ThreadPool> pool_;
    std::vector<Dice> dice_;
    std::array<std::vector<Sample>, parts> samples_;
    std::vector<RealNetwork> gradients_;
    std::unique_ptr<Learner> learner_;
};

}  // namespace

TrainingState train(const Game& game, const TrainingPlan& plan, Budget& budget,
                    const std::function<void(const TrainingState&)>& report) {
    constexpr std::uint64_t round_positions = parts * round_samples;
    constexpr std::uint64_t reports = 20;
    const std::uint64_t rounds = (plan.positions + round_positions - 1) / round_positions;
    Training training(game, plan);
    TrainingState state{training.network()};
    for (std::uint64_t round = 0;; ++round) {
        const bool is_last = round == rounds || !budget.poll();
        if (is_last || round % ((rounds + reports - 1) / reports) == 0) {
            state.held_out_loss = held_out_loss(game, state.network, plan.seed);
            report(state);
        }
        if (is_last) return state;
        training.play_and_learn(state.network, learning_rate(round, rounds));
        state.network = training.network();
        state.positions += round_positions;
    }
}

}  // namespace zermelo::solvers
