#pragma once

#include <atomic>

#include "guidance/sample.hpp"
#include "guidance/training.hpp"
#include "search/thread_pool.hpp"

// What the trainings of both networks share.
namespace zermelo::solvers {

// Training splits its work into a fixed number of parts, so that its result does not depend on the threads.
class TrainingParts {
public:
    static constexpr std::size_t count = TrainingPlan::most_threads;

    explicit TrainingParts(const TrainingPlan& plan)
        : helpers_(std::min(plan.threads, TrainingPlan::most_threads) - 1), pool_(make_thread_pool(helpers_ + 1)) {
        // Stream 0 is the held-out games'.
        for (std::size_t part = 0; part < count; ++part) dice_.emplace_back(plan.seed, 1 + part);
    }

    Dice& dice(std::size_t part) { return dice_[part]; }

    void for_each(const std::function<void(std::size_t)>& work) {
        std::atomic<std::size_t> next = 0;
        pool_->share(helpers_, [&] {
            for (std::size_t part = next++; part < count; part = next++) work(part);
        });
    }

private:
    int helpers_;
    std::shared_ptr<ThreadPool> pool_;
    std::vector<Dice> dice_;
};

// In each round `training` plays `round_samples` for each part, and learns. The share of its top rate that it is given
// rises over the first rounds, and falls to nothing over the last two thirds.
template <class Training, class State>
State train_in_rounds(Training& training, const TrainingPlan& plan, Budget& budget,
                      const std::function<void(const State&)>& report) {
    const std::uint64_t round_positions = TrainingParts::count * training.round_samples();
    constexpr std::uint64_t reports = 20;
    const std::uint64_t rounds = (plan.positions + round_positions - 1) / round_positions;
    State state{training.network()};
    for (std::uint64_t round = 0;; ++round) {
        const bool is_last = round == rounds || !budget.poll();
        if (report && (is_last || round % ((rounds + reports - 1) / reports) == 0)) {
            Dice dice(plan.seed, 0);
            state.held_out_loss = training.held_out_loss(state.network, dice);
            report(state);
        }
        if (is_last) return state;
        const float left = static_cast<float>(rounds - round) / static_cast<float>(rounds);
        training.play_and_learn(state.network, std::min({static_cast<float>(round + 1) / 4, 1.0F, 1.5F * left}));
        state.network = training.network();
        state.positions += round_positions;
    }
}

}  // namespace zermelo::solvers
