#pragma once

#include <chrono>
#include <functional>
#include <stdexcept>
#include <thread>

namespace zermelo::test {

// Throws, and so fails the test, after two minutes.
inline void wait_until(const std::function<bool()>& condition, const std::string& what) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) throw std::runtime_error("waited in vain for " + what);
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

}  // namespace zermelo::test
