#include "search/thread_pool.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <deque>
#include <mutex>
#include <thread>

#include "zermelo/detail/cgroup.hpp"
#include "zermelo/detail/mapped_memory.hpp"

namespace zermelo::solvers {
namespace {

// A thread that runs an arena's tasks for as long as this lives. It does so by waiting for a task that is never run.
class Helper {
public:
    explicit Helper(tbb::task_arena& arena)
        : never_run_(group_.defer([] {})), thread_([this, &arena] {
              try {
                  arena.execute([this] { group_.wait(); });
              } catch (const std::bad_alloc&) {
                  // The others take the tasks that it would have.
                  return;
              }
          }) {}
    ~Helper() { never_run_ = {}; }
    Helper(const Helper&) = delete;
    Helper& operator=(const Helper&) = delete;

private:
    tbb::task_group group_;
    tbb::task_handle never_run_;
    std::jthread thread_;
};

// oneTBB ends the process if it cannot start a thread. So all of the arena's slots are kept for threads started here.
class TbbPool final : public ThreadPool {
public:
    explicit TbbPool(int threads) : threads_(threads), arena_(threads, threads) {}

    int threads() const override { return threads_; }
    bool holds_threads() const override { return !helpers_.empty(); }

    void share(int helpers, const std::function<void()>& job) override {
        std::call_once(started_, [this] { start_helpers(); });
        arena_.execute([&] {
            tbb::task_group group;
            for (int i = 0; i < std::min(helpers, threads_ - 1); ++i) group.run([&] { job(); });
            group.run_and_wait([&] { job(); });
        });
    }

private:
    // Under a limit on addresses, stacks must not take the last of them. So each thread is started only if there is
    // room for its heap too, of which glibc reserves this much at a time.
    void start_helpers() {
        constexpr std::size_t heap_bytes = std::size_t{64} << 20;
        arena_.initialize();
        std::deque<detail::MappedMemory> room;
        try {
            while (std::ssize(helpers_) < threads_ - 1) {
                room.emplace_back(heap_bytes);
                helpers_.emplace_back(arena_);
            }
        } catch (const std::exception&) {
            threads_ = static_cast<int>(helpers_.size()) + 1;
        }
    }

    int threads_;
    tbb::task_arena arena_;
    std::once_flag started_;
    std::deque<Helper> helpers_;
};

}  // namespace

std::shared_ptr<ThreadPool> make_thread_pool(int threads) { return std::make_shared<TbbPool>(threads); }

int available_cores() { return std::min(tbb::info::default_concurrency(), detail::cgroup_limits().cores); }

}  // namespace zermelo::solvers
