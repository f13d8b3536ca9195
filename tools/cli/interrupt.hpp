#pragma once

#include <atomic>
#include <optional>
#include <string>

namespace zermelo::cli {

// From now on SIGINT and SIGTERM set the returned flag instead of ending the program.
const std::atomic<bool>& catch_interrupts();

// The next line of stdin, cut if it is very long. Empty at its end, or if one of those signals comes first.
std::optional<std::string> read_line_or_signal();

}  // namespace zermelo::cli
