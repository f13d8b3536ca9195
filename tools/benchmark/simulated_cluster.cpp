#include "benchmark/simulated_cluster.hpp"

#include <numeric>

#include "catalog/catalog.hpp"

namespace zermelo::benchmark {

SimulatedCluster::SimulatedCluster(const Game& game, const solvers::SearchOptions& options, std::size_t workers,
                                   Costs costs)
    : searches_(workers), costs_(costs) {
    std::ranges::generate(searches_, [&] { return catalog::make_search(game, options); });
}

std::vector<solvers::WorkerId> SimulatedCluster::workers() {
    std::vector<solvers::WorkerId> all(searches_.size());
    std::iota(all.begin(), all.end(), 0);
    return all;
}

void SimulatedCluster::start(solvers::JobId id, const solvers::Job& job, solvers::WorkerId worker) {
    occupy_driver();
    running_.emplace(id, Running{job, {id, worker, {}}, now_ + costs_.delay});
}

void SimulatedCluster::cancel(solvers::JobId id) {
    occupy_driver();
    running_.at(id).cancelled_at = now_ + costs_.delay;
}

// It always advances the job that is furthest behind, so no result can arrive before those that it returns.
std::vector<solvers::Executor::Finished> SimulatedCluster::collect() {
    std::vector<Finished> arrived;
    while (!running_.empty()) {
        const auto earliest = std::ranges::min_element(running_, {}, [](const auto& job) { return job.second.time; });
        Running& running = earliest->second;
        if (running.time > now_ && !arrived.empty()) break;
        if (!running.is_over) {
            advance(running);
            continue;
        }
        now_ = std::max(now_, running.time);
        arrived.push_back(std::move(running.finished));
        running_.erase(earliest);
    }
    return arrived;
}

void SimulatedCluster::occupy_driver() {
    now_ += costs_.driver;
    driver_time_ += costs_.driver;
}

void SimulatedCluster::advance(Running& running) {
    solvers::JobResult& result = running.finished.result;
    if (running.time < running.cancelled_at) {
        solvers::Job slice = running.job;
        slice.nodes = std::min(costs_.slice, running.job.nodes - result.nodes);
        const std::uint64_t before = result.nodes;
        result = do_job(*searches_[running.finished.worker], slice, 0, {});
        running.time += result.nodes;
        work_ += result.nodes;
        const bool goes_on = result.nodes == slice.nodes;
        result.nodes += before;
        if (goes_on && result.nodes < running.job.nodes) return;
    }
    running.is_over = true;
    running.time += costs_.delay;
}

}  // namespace zermelo::benchmark
