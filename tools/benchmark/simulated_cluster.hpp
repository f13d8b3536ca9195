#pragma once

#include <map>

#include "cluster/job.hpp"

namespace zermelo::benchmark {

// Workers that take turns on one real thread, under a simulated clock. Each has its own table and does its jobs for
// real, a slice at a time, so needless and cancelled jobs cost what they would. The clock counts nodes, and so repeats.
class SimulatedCluster final : public solvers::Executor {
public:
    // Each is a time, as the nodes that a worker searches in it.
    struct Costs {
        std::uint64_t driver;  // to send a job and take in its result, or to cancel one
        std::uint64_t delay;   // of a message on its way, in either direction
        std::uint64_t slice;   // between a worker's looks at its flag
    };

    // `game` must outlive it. `options` are those of each worker.
    SimulatedCluster(const Game& game, const solvers::SearchOptions& options, std::size_t workers, Costs costs);

    std::uint64_t now() const { return now_; }
    // For how much of that the driver was busy.
    std::uint64_t driver_time() const { return driver_time_; }

    // The nodes of all jobs.
    std::uint64_t work() const { return work_; }

    std::vector<solvers::WorkerId> workers() override;
    void start(solvers::JobId id, const solvers::Job& job, solvers::WorkerId worker) override;
    void cancel(solvers::JobId id) override;
    std::vector<Finished> collect() override;

private:
    struct Running {
        solvers::Job job;
        Finished finished;
        std::uint64_t time;  // up to which it is simulated
        std::uint64_t cancelled_at = solvers::without_end;
        bool is_over = false;
    };

    void occupy_driver();
    void advance(Running& running);

    std::vector<std::unique_ptr<solvers::Search>> searches_;
    Costs costs_;
    std::map<solvers::JobId, Running> running_;
    std::uint64_t now_ = 0;
    std::uint64_t driver_time_ = 0;
    std::uint64_t work_ = 0;
};

}  // namespace zermelo::benchmark
