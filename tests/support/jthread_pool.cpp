#include "support/jthread_pool.hpp"

#include <thread>
#include <vector>

namespace zermelo::test {

// The counts are relaxed, so that they order nothing and can hide no race.
void JthreadPool::share(int helpers, const std::function<void()>& job) {
    std::vector<std::jthread> threads;
    for (int i = 0; i < helpers; ++i) {
        if (free_.fetch_sub(1, std::memory_order_relaxed) <= 0) {
            free_.fetch_add(1, std::memory_order_relaxed);
            break;
        }
        started_.fetch_add(1, std::memory_order_relaxed);
        threads.emplace_back([&] {
            job();
            free_.fetch_add(1, std::memory_order_relaxed);
        });
    }
    job();
}

}  // namespace zermelo::test
