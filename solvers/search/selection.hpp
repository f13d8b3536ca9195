#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <optional>

#include "zermelo/position.hpp"
#include "zermelo/question.hpp"

// A position's proof number estimates how many leaves must still be solved to show that the attacker wins, and its
// disproof number how many to show that it does not. The mover needs only one child to succeed, but fails only if all
// do. So, as the mover sees them, a node's proof number is the least of its children's and its disproof number is their
// sum. The child with that least number is the most-proving one, and is searched next.
namespace zermelo::solvers {

// A threshold that only an answer reaches.
inline constexpr ProofNumbers until_solved{ProofNumbers::infinite, ProofNumbers::infinite};

// What the search of a node comes to.
struct NodeResult {
    ProofNumbers numbers;
    std::optional<Move> settling_move;  // the first that is known to succeed
};

// Is shown a node's children one by one, and gives the node's numbers, the most-proving child and that child's
// threshold. Inside, all numbers are as the mover sees them.
class Selection {
public:
    // Threads steer away only from a child that looks set to fail the mover, by `odds` to one, as its siblings will
    // then be needed too. Where it may well succeed they follow each other in, and part further down.
    // The node's proof number is `toll` 64ths more than the least of its children's.
    Selection(bool attacking, ProofNumbers threshold, unsigned odds = 1, unsigned toll = 0)
        : attacking_(attacking), threshold_(threshold.seen_by(attacking)), odds_(odds), toll_(toll) {
        if (toll != 0 && threshold_.proof != ProofNumbers::infinite)
            threshold_.proof = static_cast<Number>((Wide{threshold_.proof} * 64 + 63 + toll) / (64 + toll));
    }

    void add(ProofNumbers numbers, std::uint32_t visitors) {
        // Only an answer has a 0, and only an answer is infinite. So no sum of efforts is taken for one.
        assert((numbers.proof == 0) == (numbers.disproof == ProofNumbers::infinite));
        assert((numbers.disproof == 0) == (numbers.proof == ProofNumbers::infinite));
        const ProofNumbers child = numbers.seen_by(attacking_);
        least_ = std::min(least_, child.proof);
        // A plain sum counts a transposition twice, but weak or discounted sums take 20% more nodes in Ultimate.
        sum_ += child.disproof;
        // A virtual proof number: a child looks harder for each thread that is in it, so that threads steer apart.
        // It stays below the threshold, or else a child that is past it could come first.
        Wide rank = child.proof;
        if (visitors != 0 && rank < threshold_.proof && rank >= Wide{child.disproof} * odds_) {
            rank = std::min<Wide>(rank * (1 + 2 * visitors), threshold_.proof - 1);
        }
        // Without a branch, which would often be mispredicted.
        const Wide ranked = rank << 32 | count_++;
        best_disproof_ ^= (best_disproof_ ^ child.disproof) & -Number{ranked < best_};
        second_ = std::min(second_, std::max(best_, ranked));
        best_ = std::min(best_, ranked);
    }

    ProofNumbers numbers() const {
        ProofNumbers numbers = movers_numbers();
        if (least_ != ProofNumbers::infinite)
            numbers.proof =
                static_cast<Number>(std::min<Wide>(least_ + Wide{least_} * toll_ / 64, ProofNumbers::largest));
        return numbers.seen_by(attacking_);
    }

    bool is_below_threshold() const { return movers_numbers().below(threshold_); }

    // `children` are those that it was shown. It does not read their numbers again, so it also serves where other
    // threads write those.
    template <class Children>
    NodeResult result(const Children& children) const {
        return {numbers(), least_ == 0 ? std::optional(children[static_cast<Number>(best_)].move) : std::nullopt};
    }

    // The rest are for a node whose numbers are below its threshold.
    std::size_t most_proving() const {
        assert(is_below_threshold());
        return static_cast<Number>(best_);
    }

    // The child is searched until it is worse than the next best by the factor 1 + sixteenths / 16 (Pawlewicz and Lew
    // 2007), or until it takes the node to its own threshold. Its disproof number may overshoot that by `slack` 16ths
    // of what it is now. The child's numbers now are always below this.
    ProofNumbers child_threshold(unsigned sixteenths, unsigned slack = 0) const {
        const Wide second_rank = second_ >> 32;
        const Wide proof = std::min<Wide>(threshold_.proof, second_rank + second_rank * sixteenths / 16 + 1);
        const Wide room = threshold_.disproof - (sum_ - best_disproof_) + Wide{best_disproof_} * slack / 16;
        const Wide disproof = threshold_.disproof == ProofNumbers::infinite
                                  ? threshold_.disproof
                                  : std::min<Wide>(room, ProofNumbers::largest);
        return ProofNumbers{static_cast<Number>(proof), static_cast<Number>(disproof)}.seen_by(attacking_);
    }

private:
    using Number = ProofNumbers::Number;
    using Wide = std::uint64_t;

    ProofNumbers movers_numbers() const {
        const Wide most = least_ == 0 ? ProofNumbers::infinite : ProofNumbers::largest;
        return {least_, static_cast<Number>(std::min(sum_, most))};
    }

    bool attacking_;
    ProofNumbers threshold_;
    unsigned odds_;
    unsigned toll_;
    Number least_ = ProofNumbers::infinite;
    Wide sum_ = 0;
    // The least two ranks, each above its child's place.
    Wide best_ = Wide{ProofNumbers::infinite} << 32;
    Wide second_ = best_;
    Number best_disproof_ = 0;
    Number count_ = 0;
};

template <class Children>
Selection select(const Children& children, bool attacking, ProofNumbers threshold, unsigned odds = 1,
                 unsigned toll = 0) {
    Selection selection(attacking, threshold, odds, toll);
    for (const auto& child : children) selection.add(child.numbers, child.visitors);
    return selection;
}

}  // namespace zermelo::solvers
