#include "zones/cell_training.hpp"

#include <deque>

#include "guidance/parts.hpp"

namespace zermelo::solvers {
namespace {

class CellTraining {
public:
    static constexpr std::size_t parts = TrainingPlan::most_threads;
    // For each part: how many samples one network plays, and how many make a step.
    static constexpr std::size_t round_samples = 768;
    static constexpr std::size_t step_samples = 64;

    CellTraining(const CellSelfPlayer& play, const TrainingPlan& plan, const CellNetwork* first)
        : play_(play),
          helpers_(std::min(plan.threads, TrainingPlan::most_threads) - 1),
          pool_(make_thread_pool(helpers_ + 1)),
          gradients_(parts) {
        // Stream 0 is the held-out games'.
        for (std::size_t part = 0; part < parts; ++part) dice_.emplace_back(plan.seed, 1 + part);
        learner_ = std::make_unique<CellLearner>(first, dice_.front());
    }

    CellNetwork network() const { return learner_->rounded(); }

    // A sample costs more to make than to learn from, so each is kept for some rounds and used several times.
    void play_and_learn(const CellNetwork& player, float rate) {
        constexpr std::size_t rounds_kept = 32;
        constexpr std::size_t uses = 4;
        share_parts(*pool_, helpers_, parts, [&](std::size_t part) {
            std::deque<CellSample>& kept = samples_[part];
            std::ranges::move(play_(player, dice_[part], round_samples), std::back_inserter(kept));
            while (kept.size() > rounds_kept * round_samples) kept.pop_front();
        });
        for (std::size_t used = 0; used < uses * round_samples; used += step_samples) {
            share_parts(*pool_, helpers_, parts, [&](std::size_t part) {
                for (std::size_t i = 0; i < step_samples; ++i)
                    learner_->add_gradient(samples_[part][dice_[part].below(samples_[part].size())], gradients_[part]);
            });
            learner_->step(gradients_, rate);
        }
    }

    double held_out_loss(const CellNetwork& player, std::uint64_t seed) const {
        Dice dice(seed, 0);
        const auto unused = std::make_unique<RealCellNetwork>();
        const std::vector<CellSample> samples = play_(player, dice, round_samples);
        double sum = 0;
        for (const CellSample& sample : samples) sum += learner_->add_gradient(sample, *unused);
        return sum / static_cast<double>(samples.size());
    }

private:
    const CellSelfPlayer& play_;
    int helpers_;
    std::shared_ptr<ThreadPool> pool_;
    std::vector<Dice> dice_;
    std::array<std::deque<CellSample>, parts> samples_;
    std::vector<RealCellNetwork> gradients_;
    std::unique_ptr<CellLearner> learner_;
};

}  // namespace

CellTrainingState train_cells(const CellSelfPlayer& play, const TrainingPlan& plan, const CellNetwork* first,
                              Budget& budget, const std::function<void(const CellTrainingState&)>& report) {
    constexpr std::uint64_t round_positions = CellTraining::parts * CellTraining::round_samples;
    constexpr std::uint64_t reports = 20;
    constexpr float highest_rate = 0.004F;
    const std::uint64_t rounds = (plan.positions + round_positions - 1) / round_positions;
    CellTraining training(play, plan, first);
    CellTrainingState state{training.network()};
    for (std::uint64_t round = 0;; ++round) {
        const bool is_last = round == rounds || !budget.poll();
        if (is_last || round % ((rounds + reports - 1) / reports) == 0) {
            state.held_out_loss = training.held_out_loss(state.network, plan.seed);
            report(state);
        }
        if (is_last) return state;
        // The rate falls to nothing over the last two thirds.
        const float left = static_cast<float>(rounds - round) / static_cast<float>(rounds);
        training.play_and_learn(state.network, highest_rate * std::min(1.0F, 1.5F * left));
        state.network = training.network();
        state.positions += round_positions;
    }
}

}  // namespace zermelo::solvers
