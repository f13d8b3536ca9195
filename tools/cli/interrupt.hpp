#pragma once

#include <atomic>

namespace zermelo::cli {

// From now on SIGINT and SIGTERM set the returned flag instead of ending the program.
const std::atomic<bool>& catch_interrupts();

}  // namespace zermelo::cli
