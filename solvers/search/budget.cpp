#include "search/budget.hpp"

#include <algorithm>
#include <cassert>
#include <memory>

namespace zermelo::solvers {

std::string_view name(Stop stop) {
    switch (stop) {
        case Stop::time: return "time";
        case Stop::nodes: return "nodes";
        case Stop::memory: return "memory";
        case Stop::signal: return "signal";
        case Stop::failure: return "failure";
        default: return "none";
    }
}

void Budget::stop(Stop reason) {
    Stop none = Stop::none;
    stop_.compare_exchange_strong(none, reason, std::memory_order_relaxed);
}

bool Budget::poll() {
    const double now = seconds();
    if (limits_.stop.stop_requested()) stop(Stop::signal);
    if (limits_.seconds && now >= *limits_.seconds) stop(Stop::time);
    if (lender_ != nullptr && !lender_->poll()) stop(lender_->stopped());
    if (stopped() != Stop::none) return false;

    if (heartbeat_ && std::this_thread::get_id() == beating_thread_ && now >= next_heartbeat_) {
        next_heartbeat_ = now + 0.1;
        heartbeat_();
    }
    return true;
}

void Budget::lend(const Limits& part, const std::function<void(Budget&)>& work) {
    assert(loan_ == nullptr);
    const std::uint64_t left = nodes_left();
    Budget loan({part.seconds, std::min(part.nodes, left)});
    loan.lender_ = this;
    {
        const std::unique_ptr<const Budget*, void (*)(const Budget**)> term(&loan_,
                                                                            [](const Budget** at) { *at = nullptr; });
        loan_ = &loan;
        work(loan);
    }
    nodes_ += loan.nodes();
    assert(nodes() <= limits_.nodes);
    // This one's own time stops it as the loan polls.
    if (loan.stopped() == Stop::nodes ? part.nodes >= left : loan.stopped() != Stop::time) stop(loan.stopped());
}

std::uint32_t Budget::draw(std::uint32_t wanted) {
    if (!poll()) return 0;
    std::uint64_t drawn = nodes();
    std::uint64_t granted = 0;
    do {
        granted = std::min<std::uint64_t>(wanted, limits_.nodes - drawn);
    } while (!nodes_.compare_exchange_weak(drawn, drawn + granted, std::memory_order_relaxed));
    if (granted == 0) stop(Stop::nodes);
    return static_cast<std::uint32_t>(granted);
}

Meter::~Meter() {
    settle();
    if (std::uncaught_exceptions() > exceptions_) budget_->stop(Stop::failure);
}

// A batch lasts about a millisecond at most, however slow the game. Its size changes no search: the node limit is
// exact.
bool Meter::refill() {
    const double now = budget_->seconds();
    batch_ = now - last_refill_ < 0.001 ? std::min(2 * batch_, 512U) : std::max(batch_ / 2, 1U);
    last_refill_ = now;
    left_ = budget_->draw(batch_);
    return left_ != 0;
}

}  // namespace zermelo::solvers
