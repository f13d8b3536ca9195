#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <exception>
#include <functional>
#include <limits>
#include <optional>
#include <stop_token>
#include <string_view>
#include <thread>
#include <utility>

// How a search is stopped. A Budget holds the limits of one piece of work. Each thread pays for its nodes through a
// Meter, which draws them from the budget in batches and looks at the clock as it does. So a node limit is exact, a
// time limit is met within about a millisecond, and neither costs a search more than a decrement for each node.
namespace zermelo::solvers {

// Why work ended before its answer. `failure` is an exception on another thread, which is on its way to the caller.
enum class Stop : std::uint8_t { none, time, nodes, memory, signal, failure };

std::string_view name(Stop stop);

// As a number of nodes: no limit.
inline constexpr std::uint64_t without_end = std::numeric_limits<std::uint64_t>::max();

struct Limits {
    std::optional<double> seconds = std::nullopt;
    std::uint64_t nodes = without_end;
    std::stop_token stop = {};
};

// The nodes and the time that one piece of work may take, shared by all its threads. Its clock starts when it is made.
class Budget {
public:
    explicit Budget(Limits limits = {}) : limits_(std::move(limits)) {}

    // Looks at the clock and the stop token, and lets the heartbeat beat. False if the work must stop. A Meter does
    // this by itself; only long work between two nodes has to.
    bool poll();

    // Lets `work` have a `part` of what is left, in a budget of its own. No Meter may be open on this one. If that
    // budget stops for any reason but the end of its part, this one does too.
    void lend(const Limits& part, const std::function<void(Budget&)>& work);

    // For nodes that were spent in another process. No Meter may be open.
    void charge(std::uint64_t nodes) { nodes_ += std::min(nodes, nodes_left()); }
    std::uint64_t nodes_left() const { return limits_.nodes - nodes(); }

    // The first reason stands.
    void stop(Stop reason);
    Stop stopped() const { return stop_.load(std::memory_order_relaxed); }

    // Exact while no Meter holds unspent nodes.
    std::uint64_t nodes() const {
        return nodes_.load(std::memory_order_relaxed) + (loan_ != nullptr ? loan_->nodes() : 0);
    }
    double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

private:
    friend class Heartbeat;
    friend class Meter;
    using Clock = std::chrono::steady_clock;

    // Grants up to `wanted` nodes, and none once the work must stop.
    std::uint32_t draw(std::uint32_t wanted);

    Limits limits_;
    Budget* lender_ = nullptr;
    const Budget* loan_ = nullptr;
    Clock::time_point start_ = Clock::now();
    std::atomic<std::uint64_t> nodes_ = 0;
    std::atomic<Stop> stop_ = Stop::none;
    std::function<void()> heartbeat_;
    std::thread::id beating_thread_;
    double next_heartbeat_ = 0.1;
};

// While it lives, `beat` is called about ten times a second, on the thread that made it, as that polls the budget.
class Heartbeat {
public:
    Heartbeat(Budget& budget, std::function<void()> beat) : budget_(&budget) {
        budget.heartbeat_ = std::move(beat);
        budget.beating_thread_ = std::this_thread::get_id();
    }
    ~Heartbeat() { budget_->heartbeat_ = nullptr; }
    Heartbeat(const Heartbeat&) = delete;
    Heartbeat& operator=(const Heartbeat&) = delete;

private:
    Budget* budget_;
};

// One thread's account with a Budget. It draws nodes in batches, so that counting costs a decrement.
class Meter {
public:
    explicit Meter(Budget& budget) : budget_(&budget) {}
    ~Meter();
    Meter(const Meter&) = delete;
    Meter& operator=(const Meter&) = delete;

    // Pays for one expansion. False if the work must stop instead.
    bool spend() {
        if (budget_->stopped() != Stop::none || (left_ == 0 && !refill())) return false;
        --left_;
        ++spent_;
        return true;
    }

    // Gives back the nodes that are drawn but not spent.
    void settle() { budget_->nodes_.fetch_sub(std::exchange(left_, 0), std::memory_order_relaxed); }

    std::uint64_t spent() const { return spent_; }

private:
    bool refill();

    Budget* budget_;
    std::uint64_t spent_ = 0;
    std::uint32_t left_ = 0;
    std::uint32_t batch_ = 1;
    double last_refill_ = 0;
    int exceptions_ = std::uncaught_exceptions();
};

}  // namespace zermelo::solvers
