#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "line/open_lines.hpp"

namespace zermelo::games {

// Looks for disjoint pairs of free cells that show that the attacker, who is to move, cannot win.
//
// The defender answers a stone in a pair by taking its partner, so the attacker completes no line that holds a whole
// pair (Hales and Jewett 1963). One pair may cover many lines. On the other cells the defender plays by the potential
// of the lines that are left, as if the attacker owned every paired cell; so that must be below ½.
//
// It needs a stone never to hurt its owner, and the partner to be playable: not in misère, and not under gravity. It
// holds for Breaker, and under any ply limit.
template <int Capacity>
class Pairing {
public:
    using Cells = Bitboard<Capacity>;

    // Whether a search may be started. Above this potential it hardly ever succeeds.
    static bool is_worth_trying(const OpenLines<Capacity>& lines, LineWeight potential) {
        return potential <= whole_line * start_sixteenths / 16 && lines.all().size() <= most_lines;
    }

    explicit Pairing(const OpenLines<Capacity>& lines) : lines_(lines) {
        int number = 0;
        for (const auto open : lines.all()) {
            const int needed = std::min(open.needed, most_gaps);
            longest_ = std::max(longest_, needed);
            start_[needed].add(number);
            for (const Cell cell : lines.cells_of(open)) through_[cell].add(number);
            ++number;
        }
    }

    // `taken` is a stone that the defender has placed since the lines were listed.
    bool find(std::optional<Cell> taken = std::nullopt) {
        Uncovered uncovered = start_;
        if (taken) {
            for (int gaps = 1; gaps <= longest_; ++gaps) uncovered[gaps] &= ~through_[*taken];
        }
        steps_ = most_steps;
        return extend(uncovered, Cells(), 0, most_discrepancies);
    }

    // After a success: the cells of each pair, in turn.
    std::span<const std::uint16_t> cells() const { return {paired_.data(), count_}; }

private:
    // The potentials above which a search is not started, and is given up.
    static constexpr int start_sixteenths = 40;
    static constexpr int give_up_sixteenths = 48;
    // Three times the steps, here and in threat sequences, save 7% of the nodes and no time.
    static constexpr int most_steps = 100;
    static constexpr int most_discrepancies = 1;
    static constexpr int cover_bonus = 4;
    static constexpr int most_lines = std::max(Capacity, 64);
    // A longer line is weighed as if it lacked this many stones, which only overstates its danger.
    static constexpr int most_gaps = 8;

    using Lines = Bitboard<most_lines>;                  // by their place among the open lines
    using Uncovered = std::array<Lines, most_gaps + 1>;  // by the number of their free cells that are in no pair

    struct Choice {
        int cost = std::numeric_limits<int>::max();
        Cell one = 0;
        Cell other = 0;
    };

    // In units of the longest line's weight.
    int weigh(const Uncovered& uncovered, const Lines& among) const {
        int weight = 0;
        for (int gaps = 2; gaps <= longest_; ++gaps) weight = 2 * weight + (uncovered[gaps] & among).count();
        return weight;
    }

    // Covers the fullest line by the pair that costs the least. It may take the second best `discrepancies` times, as
    // in limited discrepancy search.
    bool extend(const Uncovered& uncovered, const Cells& used, std::size_t count, int discrepancies) {
        if (uncovered[1].any()) return false;
        const int potential = weigh(uncovered, ~Lines());
        if (2 * potential < 1 << longest_) {
            count_ = count;
            return true;
        }
        if (--steps_ < 0 || 16 * potential > give_up_sixteenths << longest_) return false;
        const auto [best, second] = best_pairs(uncovered, used);
        return try_pair(best, uncovered, used, count, discrepancies) ||
               (discrepancies > 0 && second.one != second.other &&
                try_pair(second, uncovered, used, count, discrepancies - 1));
    }

    bool try_pair(Choice pair, const Uncovered& uncovered, const Cells& used, std::size_t count, int discrepancies) {
        const Lines touched = through_[pair.one] | through_[pair.other];
        const Lines tightened = touched & ~(through_[pair.one] & through_[pair.other]);
        Uncovered next;
        for (int gaps = 1; gaps < longest_; ++gaps)
            next[gaps] = (uncovered[gaps] & ~touched) | (uncovered[gaps + 1] & tightened);
        next[longest_] = uncovered[longest_] & ~touched;
        paired_[count] = static_cast<std::uint16_t>(pair.one);
        paired_[count + 1] = static_cast<std::uint16_t>(pair.other);
        return extend(next, used | Cells::of(pair.one) | Cells::of(pair.other), count + 2, discrepancies);
    }

    // A pair doubles the lines that hold one of its cells, and ends those that hold both.
    std::array<Choice, 2> best_pairs(const Uncovered& uncovered, const Cells& used) const {
        int gaps = 2;
        while (!uncovered[gaps].any()) ++gaps;
        Cells rest = lines_.gaps(lines_.all()[uncovered[gaps].first()]) & ~used;
        std::array<Cell, most_gaps> cells;
        std::array<int, most_gaps> loads;
        std::array<Choice, 2> best;
        for (int i = 0; i < gaps; ++i) {
            cells[i] = rest.first();
            rest &= ~Cells::of(cells[i]);
            loads[i] = weigh(uncovered, through_[cells[i]]);
            for (int j = 0; j < i; ++j) {
                const int covered = weigh(uncovered, through_[cells[i]] & through_[cells[j]]);
                const Choice choice{loads[i] + loads[j] - cover_bonus * covered, cells[j], cells[i]};
                if (choice.cost < best[1].cost) best[1] = choice;
                if (best[1].cost < best[0].cost) std::swap(best[0], best[1]);
            }
        }
        return best;
    }

    const OpenLines<Capacity>& lines_;
    int longest_ = 2;
    Uncovered start_;
    std::array<Lines, Capacity> through_;  // by cell
    int steps_ = 0;
    std::array<std::uint16_t, Capacity> paired_;
    std::size_t count_ = 0;
};

}  // namespace zermelo::games
