#include "guidance/training.hpp"

#include "guidance/learner.hpp"
#include "guidance/rounds.hpp"
#include "guidance/self_play.hpp"
#include "zermelo/detail/guidance.hpp"

namespace zermelo::solvers {
namespace {

struct Pace {
    // For each part: how many samples one network plays, and how many make a step.
    std::size_t round_samples = 16384;
    std::size_t step_samples = 512;
    float top_rate = 0.0018F;
};

// A short lesson learns more from many small steps.
Pace pace_of(const TrainingPlan& plan) {
    return plan.syllabus.problem && plan.positions < 1'000'000 ? Pace{4096, 128, 0.0008F} : Pace{};
}

class Training {
public:
    Training(const Game& game, const TrainingPlan& plan)
        : game_(game),
          syllabus_(plan.syllabus),
          pace_(pace_of(plan)),
          parts_(plan),
          gradients_(TrainingParts::count, RealNetwork(game.guidance().feature_words())),
          learner_(std::make_unique<Learner>(
              plan.first ? RealNetwork(*plan.first)
                         : RealNetwork::at_random(game.guidance().feature_words(), parts_.dice(0)))) {}

    std::size_t round_samples() const { return pace_.round_samples; }
    Network network() const { return learner_->weights().rounded(); }

    // A sample costs more to make than to learn from, so each is used twice.
    void play_and_learn(const Network& player, float share_of_rate) {
        constexpr std::size_t passes = 2;
        const std::size_t step_samples = pace_.step_samples;
        parts_.for_each([&](std::size_t part) {
            self_play(game_, syllabus_, player, parts_.dice(part), round_samples(), samples_[part]);
        });
        for (std::size_t used = 0; used < passes * round_samples(); used += step_samples) {
            const std::size_t first = used % round_samples();
            parts_.for_each([&](std::size_t part) {
                learner_->add_gradient(std::span(samples_[part]).subspan(first, step_samples), gradients_[part]);
            });
            learner_->step(gradients_, pace_.top_rate * share_of_rate);
        }
    }

    double held_out_loss(const Network& network, Dice& dice) const {
        std::vector<Sample> samples;
        self_play(game_, syllabus_, network, dice, round_samples(), samples);
        Batch batch(network);
        double sum = 0;
        for (const Sample& sample : samples) {
            std::copy_n(sample.features.begin(), network.feature_words(), batch.add(sample.attacker_moves));
            sum += loss_of(Prospect::of(batch.forecast().front()), sample.target);
        }
        return sum / static_cast<double>(samples.size());
    }

private:
    const Game& game_;
    Syllabus syllabus_;
    Pace pace_;
    TrainingParts parts_;
    std::array<std::vector<Sample>, TrainingParts::count> samples_;
    std::vector<RealNetwork> gradients_;
    std::unique_ptr<Learner> learner_;
};

}  // namespace

TrainingState train(const Game& game, const TrainingPlan& plan, Budget& budget,
                    const std::function<void(const TrainingState&)>& report) {
    Training training(game, plan);
    return train_in_rounds(training, plan, budget, report);
}

}  // namespace zermelo::solvers
