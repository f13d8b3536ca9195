#pragma once

#include <atomic>
#include <cstddef>
#include <exception>

namespace zermelo::checker {

// What the checker has to remember does not fit.
class OutOfMemory : public std::exception {};

// The bytes that are left for all the threads of a check.
using FreeMemory = std::atomic<std::ptrdiff_t>;

// Some of those, for as long as this lives.
class Reservation {
public:
    explicit Reservation(FreeMemory& free) : free_(free) {}
    ~Reservation() { free_ += bytes_; }
    Reservation(const Reservation&) = delete;
    Reservation& operator=(const Reservation&) = delete;

    void add(std::size_t bytes) {
        if (change(static_cast<std::ptrdiff_t>(bytes)) < 0) throw OutOfMemory();
    }
    void release(std::size_t bytes) { change(-static_cast<std::ptrdiff_t>(bytes)); }

private:
    std::ptrdiff_t change(std::ptrdiff_t bytes) {
        bytes_ += bytes;
        return free_ -= bytes;
    }

    FreeMemory& free_;
    std::ptrdiff_t bytes_ = 0;
};

}  // namespace zermelo::checker
