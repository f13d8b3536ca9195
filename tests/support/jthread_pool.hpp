#pragma once

#include <atomic>

#include "search/thread_pool.hpp"

namespace zermelo::test {

// A pool on std::jthread, which ThreadSanitizer can follow.
class JthreadPool final : public solvers::ThreadPool {
public:
    explicit JthreadPool(int threads) : threads_(threads), free_(threads - 1) {}

    int threads() const override { return threads_; }
    void share(int helpers, const std::function<void()>& job) override;

    int threads_started() const { return started_; }

private:
    int threads_;
    std::atomic<int> free_;
    std::atomic<int> started_ = 0;
};

}  // namespace zermelo::test
