#pragma once

#include <atomic>

#include "search/crew.hpp"

namespace zermelo::test {

// A crew on std::jthread, which ThreadSanitizer can follow.
class ThreadCrew final : public solvers::Crew {
public:
    explicit ThreadCrew(int threads) : threads_(threads), free_(threads - 1) {}

    int threads() const override { return threads_; }
    void share(int helpers, const std::function<void()>& job) override;

    int threads_started() const { return started_; }

private:
    int threads_;
    std::atomic<int> free_;
    std::atomic<int> started_ = 0;
};

}  // namespace zermelo::test
