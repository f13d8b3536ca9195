#include "benchmark/parts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "search/budget.hpp"
#include "zermelo/solve.hpp"

namespace zermelo::benchmark {

void run_call() {
    fmt::print("Microseconds for zermelo::solve on one thread: the median of 2001 calls\n");
    for (const char* game : {"plane3", "torus3", "plane4"}) {
        std::vector<double> times(2001);
        for (double& time : times) {
            const solvers::Budget clock;
            solve(game, {.threads = 1});
            time = clock.seconds();
        }
        std::ranges::sort(times);
        fmt::print("  {:<10}{:.1f}\n", game, 1e6 * times[times.size() / 2]);
    }
}

}  // namespace zermelo::benchmark
