#pragma once

#include <boost/container/small_vector.hpp>
#include <limits>

#include "zones/zone_table.hpp"

// The moves of one position in a zone search. They are taken up one by one in the order of their scores, so that a
// position with 200 free cells costs no more than one with five. None is ever left out, so a failure is exact.
namespace zermelo::solvers {

// A cost is the least of many rough forecasts, so the more positions are open below it, the less it can be trusted. Its
// *price* grows with a power of their number, whose logarithm this gives. A search that proves its way forward leaves
// few open, and one that chases threats to no end leaves many.
constexpr int log_doubt(std::uint64_t frontier) { return log_of(frontier) * 7 / 16; }

// Work also adds to a price, so that no forecast can hold the search for ever.
constexpr Cost price_of(Cost cost, std::uint64_t work, std::uint64_t frontier) {
    return scaled(plus(cost, static_cast<Cost>(work) / 8), log_doubt(frontier));
}

struct ZoneChild {
    Move move = 0;
    Cost cost = 1;           // 0 once it is won
    int penalty = 0;         // the logarithm of a factor on an attacker's move, for its low score
    std::uint32_t work = 0;  // 0 until it has been seen
    std::uint32_t frontier = 0;
    std::uint8_t visitors = 0;

    Cost price() const { return price_of(cost, work, frontier); }

    template <class Cells>
    void take(const Finding<Cells>& found) {
        cost = found.cost;
        work = found.work;
        frontier = found.frontier;
    }
};

using ZoneChildren = boost::container::small_vector<ZoneChild, 24>;

// Hands out some cells in the order of their scores. Few are ever asked for, so it does not sort them.
template <class Cells>
class Ranking {
public:
    void rank(const Cells& cells, const std::int32_t* scores) {
        cells.for_each([&](int cell) {
            keys_[count_++] = std::clamp(scores[cell], -(1 << 20), 1 << 20) * (pass_move + 1) + (pass_move - cell);
        });
    }

    // The next that is among `untried`, which is taken out of them. There must be one.
    Move take_best(Cells& untried) {
        Move move = 0;
        do {
            std::int32_t best = std::numeric_limits<std::int32_t>::min();
            for (int i = 0; i < count_; ++i)
                best = std::max(best, keys_[i] < last_ ? keys_[i] : std::numeric_limits<std::int32_t>::min());
            last_ = best;
            move = pass_move - (best & pass_move);
        } while (!untried.has(move));
        untried &= ~Cells::of(move);
        return move;
    }

    void rewind() { last_ = std::numeric_limits<std::int32_t>::max(); }

private:
    std::array<std::int32_t, 8 * sizeof(Cells)> keys_;
    int count_ = 0;
    std::int32_t last_ = std::numeric_limits<std::int32_t>::max();
};

// The attacker needs one move, and searches the cheapest.
template <class Cells>
class Attacks {
public:
    struct Choice {
        ZoneChild* best;
        Cost second;  // the price of the next best, with its penalty
        std::uint64_t frontier = 1;
    };

    // `scores` must outlive it. The best move is taken to cost what the position does.
    Attacks(const Cells& moves, const std::int32_t* scores, int log_cost)
        : untried_(moves), scores_(scores), log_cost_(log_cost) {
        ranking_.rank(moves, scores);
    }

    ZoneChildren& children() { return children_; }

    void add_first(const ZoneChild& child) {
        untried_ &= ~Cells::of(child.move);
        children_.push_back(child);
    }

    // Null once two moves are waiting that have not been seen. The second stands for all the rest.
    ZoneChild* take_up() {
        const bool has_two = children_.size() >= 2 && children_.back().work == 0 && children_.end()[-2].work == 0;
        if (has_two || !untried_.any()) return nullptr;
        const Move move = ranking_.take_best(untried_);
        top_score_ = std::max(top_score_, scores_[move]);
        const int lag = std::min(top_score_ - scores_[move], 64 * 64);
        return &children_.emplace_back(ZoneChild{move, cost_of(log_cost_ + lag * 3 / 4), lag * 7 / 8});
    }

    Choice choose() {
        Choice choice{children_.data(), hopeless};
        Cost least = hopeless;
        for (ZoneChild& child : children_) {
            const Cost price = scaled(child.price(), child.penalty);
            if (child.cost != hopeless) choice.frontier += child.frontier;
            choice.second = std::min(choice.second, std::max(price, least));
            if (price < least) choice.best = &child;
            least = std::min(least, price);
        }
        return choice;
    }

private:
    Cells untried_;
    Ranking<Cells> ranking_;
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
        Cost sum = 0;  // of the costs of all that are left
        std::uint64_t frontier = 1;
    };

    Replies(const Cells& replies, bool has_defender_lines) : cover_(replies, has_defender_lines) {}

    ZoneChildren& children() { return children_; }
    ZoneChild& pass() { return pass_; }
    bool is_open(const ZoneChild& child) const {
        return child.cost != 0 && (child.move == pass_move || cover_.open().has(child.move));
    }
    const Cells& open() const { return cover_.open(); }
    bool are_refuted() const { return !cover_.open().any(); }
    const Zones& zones() const { return cover_.zones(); }
    int log_size() const { return log_of(size_); }

    // Each reply's share of the position's cost follows from its score. `scores` must outlive it.
    void share_out(const std::int32_t* scores, int log_cost) {
        scores_ = scores;
        untried_ = cover_.open();
        ranking_.rank(untried_, scores);
        untried_.for_each([&](int cell) { top_score_ = std::max(top_score_, scores[cell]); });
        untried_.for_each([&](int cell) { untried_shares_ += share_of(cell); });
        log_unit_ = log_cost - log_of(untried_shares_);
    }

    // Null once two replies are waiting that have not been seen.
    ZoneChild* take_up() {
        const auto is_unseen = [&](const ZoneChild& child) { return child.work == 0 && is_open(child); };
        if (!untried_.any() || std::ranges::count_if(children_, is_unseen) >= 2) return nullptr;
        const Move move = ranking_.take_best(untried_);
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
        Choice choice{
            .sum = plus(pass_.cost, untried_shares_ == 0 ? Cost{0} : cost_of(log_unit_ + log_of(untried_shares_)))};
        Cost greatest = 0;
        if (is_open(pass_)) choice.frontier += pass_.frontier;
        for (ZoneChild& child : children_) {
            if (!is_open(child)) continue;
            if (child.cost == hopeless) return {.sum = hopeless};
            choice.sum = plus(choice.sum, child.cost);
            choice.frontier += child.frontier;
            const Cost rank = child.visitors != 0 ? 0.5F : child.price();
            if (rank > greatest) choice.best = &child;
            greatest = std::max(greatest, rank);
        }
        if (!waiting_.empty() && (pass_.visitors == 0 || choice.best == nullptr)) choice.best = &pass_;
        return choice;
    }

private:
    std::uint64_t share_of(int cell) const {
        return static_cast<std::uint64_t>(cost_of(16 * 64 + scores_[cell] - top_score_));
    }

    Cover<Cells> cover_;
    ZoneChildren children_;
    ZoneChild pass_{pass_move};
    bool has_pass_ = false;
    std::vector<std::pair<Move, Zones>> waiting_;
    Cost size_ = 1;
    Cells untried_;
    Ranking<Cells> ranking_;
    const std::int32_t* scores_ = nullptr;
    int top_score_ = std::numeric_limits<int>::min();
    std::uint64_t untried_shares_ = 0;
    int log_unit_ = 0;
};

}  // namespace zermelo::solvers
