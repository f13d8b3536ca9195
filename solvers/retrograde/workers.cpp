#include "retrograde/workers.hpp"

namespace zermelo::solvers {

Workers::Workers(const SearchOptions& options, const RankingMaker& make_ranking, Budget& budget) : budget_(budget) {
    constexpr std::size_t buffer_bytes = std::size_t{1} << 20;
    const std::size_t memory = options.memory;
    const std::size_t fitting = std::clamp<std::size_t>(memory / 4 / buffer_bytes, 1, options.threads);
    while (workers_.size() < fitting) workers_.push_back({.ranking = make_ranking(), .number = workers_.size()});
    if (fitting > 1) pool_ = options.pool ? options.pool : make_thread_pool(static_cast<int>(fitting));
    // Huge pages round up each of the few large arrays.
    const std::size_t rounding = std::min(memory / 8, std::size_t{16} << 20);
    memory_ = memory - std::min(fitting * buffer_bytes + rounding, memory / 2);
}

void Workers::for_each(std::size_t items, const std::function<void(std::size_t, Worker&)>& work) {
    std::atomic<std::size_t> next_item = 0;
    std::atomic<std::size_t> next_worker = 0;
    const auto job = [&] {
        Worker& worker = workers_[next_worker++];
        Meter meter(budget_);
        worker.meter = &meter;
        // Any other exception stops the budget, through the meter.
        try {
            for (std::size_t item = 0; (item = next_item++) < items && budget_.poll();) work(item, worker);
        } catch (const Stopped&) {
            return;
        }
    };
    if (pool_ && items > 1) {
        pool_->share(static_cast<int>(std::min(items, count())) - 1, job);
    } else {
        job();
    }
    if (budget_.stopped() != Stop::none) throw Stopped();
}

void Workers::run_out_of_memory() {
    budget_.stop(Stop::memory);
    throw Stopped();
}

}  // namespace zermelo::solvers
