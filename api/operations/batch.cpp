#include "operations/batch.hpp"

namespace zermelo::api {
namespace {

// Answers wait for the end of their round.
constexpr double round_seconds = 0.2;
constexpr std::size_t most_in_round = 4096;

// What a lane spends is lost if the position has to start again, so it is a small part of any time limit.
double seconds_in_lane(const solvers::Limits& limits) {
    constexpr double most = 0.015;
    return limits.seconds ? std::min(*limits.seconds / 8, most) : most;
}

// An error is left for the second try to meet again.
bool answers_in_time(const Batch::Work& work, std::size_t index, Context& lane) try {
    work(index, lane);
    const solvers::Stop stopped = lane.last_budget().stopped();
    return stopped == solvers::Stop::none || stopped == solvers::Stop::nodes;
} catch (const Error&) {
    return false;
}

}  // namespace

Batch::Batch(Context& context, int threads) : context_(context) {
    // One table serves all positions.
    const Lanes lanes = lanes_of_batch(context.search_options.memory, context.tabulates() ? 1 : threads);
    context.search_options.memory -= lanes.count * lanes.memory;
    while (std::ssize(lanes_) < lanes.count) {
        lanes_.push_back(context.on_one_thread(lanes.memory));
        lanes_.back().limits.seconds = seconds_in_lane(context.limits);
    }
    if (!lanes_.empty()) pool_ = solvers::make_thread_pool(lanes.count);
}

bool Batch::answer(std::size_t count, const Work& work, const Delivery& deliver) {
    const solvers::Heartbeat heartbeat(clock_, [&] { context_.report(clock_, {.positions = delivered_}); });
    for (std::size_t index = 0; index < count;) {
        const bool uses_lanes = pool_ && was_small_;
        for (const bool is_answered : uses_lanes ? answer_in_lanes(index, count, work) : std::vector{false}) {
            std::optional<Error> error;
            if (!is_answered) {
                const solvers::Budget clock;
                try {
                    work(index, context_);
                } catch (const Error& thrown) {
                    error = thrown;
                }
                was_small_ = clock.seconds() < seconds_in_lane(context_.limits) / 2;
            }
            if (!deliver(index++, error)) return false;
            ++delivered_;
            clock_.poll();
        }
    }
    return true;
}

std::vector<bool> Batch::answer_in_lanes(std::size_t first, std::size_t count, const Work& work) {
    std::vector<char> is_answered(std::min(count - first, most_in_round));
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> next_lane = 0;
    std::atomic<bool> is_over = false;
    const solvers::Budget round;
    pool_->share(static_cast<int>(std::min(lanes_.size(), is_answered.size())) - 1, [&] {
        Context& lane = lanes_[next_lane++];
        for (std::size_t i = 0; !is_over && (i = next++) < is_answered.size();) {
            is_answered[i] = static_cast<char>(answers_in_time(work, first + i, lane));
            if (is_answered[i] == 0 || round.seconds() > round_seconds) is_over = true;
        }
    });
    is_answered.resize(std::min(next.load(), is_answered.size()));
    return {is_answered.begin(), is_answered.end()};
}

}  // namespace zermelo::api
