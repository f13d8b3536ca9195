#pragma once

#include <boost/container/small_vector.hpp>
#include <limits>

#include "zones/zone_table.hpp"

// The moves of one position in a zone search. They are taken up one by one in the order of their scores, so that a
// position with 200 free cells costs no more than one with five. None is ever left out, so a failure is exact.
namespace zermelo::solvers {

struct ZoneChild {
    Move move = 0;
    Cost cost = 1;           // 0 once it is won
    int penalty = 0;         // the logarithm of a factor on an attacker's move, for its low score
    std::uint32_t work = 0;  // 0 until it has been seen
    std::uint8_t visitors = 0;

    // Work that has not paid off makes it look dearer, so that no forecast can hold the search for ever.
    Cost price() const { return with_toll(cost, work); }
    static Cost with_toll(Cost cost, std::uint64_t work) { return plus(cost, work / 8); }
};

using ZoneChildren = boost::container::small_vector<ZoneChild, 24>;

// The one of `cells` with the best score, which is taken out of them.
template <class Cells>
Move take_best(Cells& cells, const std::int32_t* scores) {
    constexpr int last = pass_move;
    std::int64_t best = std::numeric_limits<std::int64_t>::min();
    cells.for_each([&](int cell) { best = std::max(best, std::int64_t{scores[cell]} * (last + 1) + (last - cell)); });
    const auto move = static_cast<Move>(last - (best & last));
    cells &= ~Cells::of(move);
    return move;
}

// The attacker needs one move, and searches the cheapest.
template <class Cells>
class Attacks {
public:
    struct Choice {
        ZoneChild* best;
        Cost second;  // the price of the next best, with its penalty
    };

    // `scores` must outlive it. The best move is taken to cost what the position does.
    Attacks(const Cells& moves, const std::int32_t* scores, int log_cost)
        : untried_(moves), scores_(scores), log_cost_(log_cost) {}

    ZoneChildren& children() { return children_; }

    ZoneChild& add_first(Move move, Cost cost) {
        untried_ &= ~Cells::of(move);
        return children_.emplace_back(ZoneChild{move, cost});
    }

    // Null once two moves are waiting that have not been seen. The second stands for all the rest.
    ZoneChild* take_up() {
        const bool has_two = children_.size() >= 2 && children_.back().work == 0 && children_.end()[-2].work == 0;
        if (has_two || !untried_.any()) return nullptr;
        const Move move = take_best(untried_, scores_);
        top_score_ = std::max(top_score_, scores_[move]);
        const int lag = std::min(top_score_ - scores_[move], 64 * 64);
        return &children_.emplace_back(ZoneChild{move, cost_of(log_cost_ + lag), lag / 2});
    }

    Choice choose() {
        Choice choice{children_.data(), hopeless};
        Cost least = hopeless;
        for (ZoneChild& child : children_) {
            const Cost price = scaled(child.price(), child.penalty);
            choice.second = std::min(choice.second, std::max(price, least));
            if (price < least) choice.best = &child;
            least = std::min(least, price);
        }
        return choice;
    }

private:
    Cells untried_;
    const std::int32_t* scores_;
    int log_cost_;
    int top_score_ = std::numeric_limits<int>::min();
    ZoneChildren children_;
};

// The attacker must refute every reply that no proof covers. The dearest is searched first, so that a bad attack is
// found out soon. The pass comes once a reply has been refuted, unless it loses to a sequence of threats.
template <class Cells>
class Replies {
public:
    using Zones = detail::Zones<Cells>;

    struct Choice {
        ZoneChild* best = nullptr;
        Cost second = 0;  // the cost of the next dearest
        Cost sum = 0;     // of all that are left
    };

    Replies(const Cells& replies, bool has_defender_lines) : cover_(replies, has_defender_lines) {}

    ZoneChildren& children() { return children_; }
    ZoneChild& pass() { return pass_; }
    bool is_open(const ZoneChild& child) const {
        return child.cost != 0 && (child.move == pass_move || cover_.open().has(child.move));
    }
    bool are_refuted() const { return !cover_.open().any(); }
    const Zones& zones() const { return cover_.zones(); }
    int log_size() const { return log_of(size_); }

    // Each reply's share of the position's cost follows from its score. `scores` must outlive it.
    void share_out(const std::int32_t* scores, int log_cost) {
        scores_ = scores;
        untried_ = cover_.open();
        untried_.for_each([&](int cell) { top_score_ = std::max(top_score_, scores[cell]); });
        untried_.for_each([&](int cell) { untried_shares_ += share_of(cell); });
        log_unit_ = log_cost - log_of(untried_shares_);
    }

    // Null once two replies are waiting that have not been seen.
    ZoneChild* take_up() {
        const auto is_unseen = [&](const ZoneChild& child) { return child.work == 0 && is_open(child); };
        if (!untried_.any() || std::ranges::count_if(children_, is_unseen) >= 2) return nullptr;
        const Move move = take_best(untried_, scores_);
        untried_shares_ -= share_of(move);
        return &children_.emplace_back(ZoneChild{move, cost_of(log_unit_ + log_of(share_of(move)))});
    }

    void take_proof(Move move, const Zones& zones, int log_size) {
        size_ += cost_of(log_size);
        // Until the pass is refuted, it is not known which other proofs are worth using as a cover.
        if (move != pass_move && !has_pass_) return void(waiting_.emplace_back(move, zones));
        has_pass_ = true;
        pass_.cost = 0;
        cover_.add(move, zones);
        for (const auto& [reply, own] : std::exchange(waiting_, {})) {
            if (cover_.open().has(reply)) cover_.add(reply, own);
        }
        (untried_ & ~cover_.open()).for_each([&](int cell) { untried_shares_ -= share_of(cell); });
        untried_ &= cover_.open();
    }

    // A reply that another thread is in comes last.
    Choice choose() {
        Choice choice{.sum = plus(pass_.cost, untried_shares_ == 0 ? 0 : cost_of(log_unit_ + log_of(untried_shares_)))};
        Cost greatest = 0;
        for (ZoneChild& child : children_) {
            if (!is_open(child)) continue;
            if (child.cost == hopeless) return {.sum = hopeless};
            choice.sum = plus(choice.sum, child.cost);
            const Cost rank = child.visitors != 0 ? 1 : child.cost + 1;
            choice.second = std::max(choice.second, std::min(rank, greatest));
            if (rank > greatest) choice.best = &child;
            greatest = std::max(greatest, rank);
        }
        if (!waiting_.empty() && (pass_.visitors == 0 || choice.best == nullptr)) choice.best = &pass_;
        return choice;
    }

private:
    std::uint64_t share_of(int cell) const { return cost_of(16 * 64 + std::max(scores_[cell] - top_score_, -16 * 64)); }

    Cover<Cells> cover_;
    ZoneChildren children_;
    ZoneChild pass_{pass_move};
    bool has_pass_ = false;
    std::vector<std::pair<Move, Zones>> waiting_;
    std::uint64_t size_ = 1;
    Cells untried_;
    const std::int32_t* scores_ = nullptr;
    int top_score_ = std::numeric_limits<int>::min();
    std::uint64_t untried_shares_ = 0;
    int log_unit_ = 0;
};

}  // namespace zermelo::solvers
