#pragma once

#include <mutex>

#include "cluster/job.hpp"

namespace zermelo::cluster {

// Does the jobs of one search, and keeps its table between them.
class Worker {
public:
    struct Reply {
        std::string result;  // JSON
        std::string proof;   // the steps, if they were asked for and found
    };

    // `threads` are used unless the brief names a number. Throws Error with the reason why it cannot serve that driver.
    Worker(const std::string& brief, int threads);

    // One at a time: others wait. Throws Error.
    Reply run(const std::string& job, const std::atomic<bool>& cancelled);

private:
    std::unique_ptr<Game> game_;
    std::unique_ptr<solvers::Search> search_;
    std::size_t proof_memory_ = 0;
    std::mutex running_;
};

}  // namespace zermelo::cluster
