#pragma once

#include <functional>
#include <memory>

namespace zermelo::solvers {

// The threads of a search. It is an interface because ThreadSanitizer cannot follow oneTBB, so its tests bring their
// own.
class ThreadPool {
public:
    virtual ~ThreadPool() = default;

    // With the caller's. Once work has been shared, it is fewer than were asked for if the system has refused some.
    virtual int threads() const = 0;
    // Whether it holds threads between jobs, as it may once it has shared work.
    virtual bool holds_threads() const { return false; }

    // Runs `job` here, and offers `helpers` more runs of it to threads that are free. Returns when all have ended, and
    // rethrows what any threw. An offer may be taken up late or not at all, and a job may share work in its turn.
    virtual void share(int helpers, const std::function<void()>& job) = 0;
};

// On oneTBB tasks. No thread starts before there is work to share.
std::shared_ptr<ThreadPool> make_thread_pool(int threads);

// The cores that this process may use, by its affinity and its cgroup's quota.
int available_cores();

}  // namespace zermelo::solvers
