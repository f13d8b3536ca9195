#include "benchmark/library_call.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "search/budget.hpp"
#include "zermelo/solve.hpp"

namespace zermelo::benchmark {

void run_call() {
    fmt::print("Milliseconds for zermelo::solve on one thread: the median of 201 calls\n");
    for (const char* game : {"plane3", "torus3", "plane4"}) {
        std::vector<double> times(201);
        for (double& time : times) {
            const solvers::Budget clock;
            solve(game, {.threads = 1});
            time = clock.seconds();
        }
        std::ranges::sort(times);
        fmt::print("  {:<10}{:.3f}\n", game, 1000 * times[times.size() / 2]);
    }
}

}  // namespace zermelo::benchmark
