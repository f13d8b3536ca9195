#include "search/crew.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <optional>

namespace zermelo::solvers {
namespace {

class TbbCrew final : public Crew {
public:
    explicit TbbCrew(int threads) : arena_(threads) {
        // Without this, an arena runs no more threads than there are cores.
        if (threads > available_cores()) allowance_.emplace(tbb::global_control::max_allowed_parallelism, threads);
    }

    void share(int helpers, const std::function<void()>& job) override {
        arena_.execute([&] {
            tbb::task_group group;
            for (int i = 0; i < helpers; ++i) group.run([&] { job(); });
            group.run_and_wait([&] { job(); });
        });
    }

private:
    std::optional<tbb::global_control> allowance_;
    tbb::task_arena arena_;
};

}  // namespace

std::shared_ptr<Crew> make_crew(int threads) { return std::make_shared<TbbCrew>(threads); }

int available_cores() { return tbb::info::default_concurrency(); }

}  // namespace zermelo::solvers
