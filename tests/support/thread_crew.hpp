#pragma once

#include <atomic>

#include "search/crew.hpp"

namespace zermelo::test {

// A crew on std::jthread, which ThreadSanitizer can follow.
class ThreadCrew final : public solvers::Crew {
public:
    explicit ThreadCrew(int threads) : free_(threads - 1) {}

    void share(int helpers, const std::function<void()>& job) override;

    int threads_started() const { return started_; }

private:
    std::atomic<int> free_;
    std::atomic<int> started_ = 0;
};

}  // namespace zermelo::test
