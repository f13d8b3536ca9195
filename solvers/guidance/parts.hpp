#pragma once

#include <atomic>
#include <cstddef>
#include <functional>

#include "search/thread_pool.hpp"

namespace zermelo::solvers {

// Training splits its work into a fixed number of parts, so that its result does not depend on the threads.
inline void share_parts(ThreadPool& pool, int helpers, std::size_t count,
                        const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    pool.share(helpers, [&] {
        for (std::size_t part = next++; part < count; part = next++) work(part);
    });
}

}  // namespace zermelo::solvers
