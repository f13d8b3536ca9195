#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "zermelo/question.hpp"

namespace zermelo::solvers {

// The children of the positions that one thread has left open lately. A depth-first proof-number search soon comes back
// to most of them. It starts small, so that a small search does not pay for it.
template <class State, class Children>
class ExpansionCache {
public:
    explicit ExpansionCache(std::size_t most_slots) : most_slots_(std::bit_floor(most_slots)) {}

    // Takes the children away, and leaves some other vector in their place.
    void put(std::uint64_t hash, const State& state, Question question, Children& children) {
        if (most_slots_ == 0) return;
        if (++puts_ > slots_.size() && slots_.size() < most_slots_)
            slots_ = std::vector<Slot>(std::min(std::max<std::size_t>(4 * slots_.size(), 64), most_slots_));
        Slot& slot = slot_for(hash);
        slot.state = state;
        slot.question = question;
        slot.children.swap(children);
    }

    // False if they are not here.
    bool take(std::uint64_t hash, const State& state, Question question, Children& children) {
        if (slots_.empty()) return false;
        Slot& slot = slot_for(hash);
        if (slot.children.empty() || slot.state != state || slot.question != question) return false;
        slot.children.swap(children);
        slot.children.clear();
        return true;
    }

    void clear() { *this = ExpansionCache(most_slots_); }

private:
    struct Slot {
        State state{};
        Question question;
        Children children;
    };

    Slot& slot_for(std::uint64_t hash) { return slots_[hash & (slots_.size() - 1)]; }

    std::size_t most_slots_;
    std::size_t puts_ = 0;
    std::vector<Slot> slots_;
};

}  // namespace zermelo::solvers
