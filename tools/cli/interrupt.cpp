#include "cli/interrupt.hpp"

#include <csignal>
#include <initializer_list>

namespace zermelo::cli {

const std::atomic<bool>& catch_interrupts() {
    static constinit std::atomic<bool> interrupted = false;
    static_assert(std::atomic<bool>::is_always_lock_free, "a signal handler may touch nothing else");
    for (const int number : {SIGINT, SIGTERM}) std::signal(number, [](int) { interrupted = true; });
    return interrupted;
}

}  // namespace zermelo::cli
