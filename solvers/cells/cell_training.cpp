#include "cells/cell_training.hpp"

#include <deque>

#include "guidance/rounds.hpp"

namespace zermelo::solvers {
namespace {

class CellTraining {
public:
    // For each part: how many samples one network plays, and how many make a step.
    static constexpr std::size_t round_samples() { return 768; }
    static constexpr std::size_t step_samples = 64;

    CellTraining(const CellCourse& course, const TrainingPlan& plan, const CellNetwork* first)
        : course_(course),
          parts_(plan),
          gradients_(TrainingParts::count, RealCellNetwork{course.task}),
          learner_(std::make_unique<CellLearner>(course.task, first, parts_.dice(0))) {}

    CellNetwork network() const { return learner_->rounded(); }

    // A sample costs more to make than to learn from, so each is kept for some rounds and used several times.
    void play_and_learn(const CellNetwork& player, float share_of_rate) {
        constexpr std::size_t rounds_kept = 96;
        constexpr float top_rate = 0.003F;
        parts_.for_each([&](std::size_t part) {
            std::deque<CellSample>& kept = samples_[part];
            std::ranges::move(game_of(part)(player, parts_.dice(part), round_samples()), std::back_inserter(kept));
            while (kept.size() > rounds_kept * round_samples()) kept.pop_front();
        });
        ++rounds_;
        for (std::size_t used = 0; used < course_.uses * round_samples(); used += step_samples) {
            parts_.for_each([&](std::size_t part) {
                const std::deque<CellSample>& kept = samples_[part];
                for (std::size_t i = 0; i < step_samples; ++i)
                    learner_->add_gradient(kept[parts_.dice(part).below(kept.size())], gradients_[part]);
            });
            learner_->step(gradients_, top_rate * share_of_rate, course_.gates_share);
        }
    }

    double held_out_loss(const CellNetwork& player, Dice& dice) const {
        const std::vector<CellSample> samples = course_.games.front()(player, dice, round_samples());
        double sum = 0;
        for (const CellSample& sample : samples) sum += learner_->loss_of(sample);
        return sum / static_cast<double>(samples.size());
    }

private:
    // A network for zones has one game to be good at, and one for moves has many.
    const CellSelfPlayer& game_of(std::size_t part) const {
        const std::size_t others = course_.task == CellTask::zones ? 1 : TrainingParts::count - 1;
        return course_.games[part < others ? 1 + (rounds_ * others + part) % (course_.games.size() - 1) : 0];
    }

    const CellCourse& course_;
    TrainingParts parts_;
    std::size_t rounds_ = 0;
    std::array<std::deque<CellSample>, TrainingParts::count> samples_;
    std::vector<RealCellNetwork> gradients_;
    std::unique_ptr<CellLearner> learner_;
};

}  // namespace

CellTrainingState train_cells(const CellCourse& course, const TrainingPlan& plan, const CellNetwork* first,
                              Budget& budget, const std::function<void(const CellTrainingState&)>& report) {
    CellTraining training(course, plan, first);
    return train_in_rounds(training, plan, budget, report);
}

}  // namespace zermelo::solvers
