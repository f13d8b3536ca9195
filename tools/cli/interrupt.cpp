#include "cli/interrupt.hpp"

#include <csignal>
#include <cstdio>

namespace zermelo::cli {

const std::atomic<bool>& catch_interrupts() {
    static constinit std::atomic<bool> interrupted = false;
    static_assert(std::atomic<bool>::is_always_lock_free, "a signal handler may touch nothing else");
    for (const int number : {SIGINT, SIGTERM}) std::signal(number, [](int) { interrupted = true; });
    return interrupted;
}

std::optional<std::string> read_line_or_signal() {
    const std::atomic<bool>& interrupted = catch_interrupts();
    for (const int number : {SIGINT, SIGTERM}) {
        struct sigaction action {};
        sigaction(number, nullptr, &action);
        action.sa_flags &= ~SA_RESTART;
        sigaction(number, &action, nullptr);
    }
    constexpr std::size_t longest = 1000;
    std::string line;
    int byte = interrupted ? EOF : std::getchar();
    for (; byte != EOF && byte != '\n'; byte = std::getchar()) {
        if (line.size() < longest) line += static_cast<char>(byte);
    }
    if (catch_interrupts() || (byte == EOF && line.empty())) return std::nullopt;
    return line;
}

}  // namespace zermelo::cli
