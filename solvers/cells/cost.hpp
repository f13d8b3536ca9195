#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <limits>

// The arithmetic of the zone search. Each step is one rounded operation on floats, so every machine agrees.
namespace zermelo::solvers {

// The nodes that a proof is expected to need yet: 0 once the win is proved.
using Cost = float;
inline constexpr Cost hopeless = std::numeric_limits<Cost>::infinity();  // it is proved that the attacker cannot win

// Logarithms are to base 2, in 64ths, and linear between the powers of two. A float's bits are just that.
inline constexpr int largest_log = 120 * 64;
constexpr int log_of(Cost cost) { return (std::bit_cast<int>(std::max(cost, Cost{1})) >> 17) - 127 * 64; }
constexpr int log_of(std::integral auto count) { return log_of(static_cast<Cost>(count)); }
constexpr Cost cost_of(int log) { return std::bit_cast<Cost>((std::clamp(log, 0, largest_log) + 127 * 64) << 17); }

// Sums and products saturate at this.
inline constexpr Cost largest_cost = cost_of(largest_log);

constexpr Cost plus(Cost cost, Cost more) { return cost == hopeless ? cost : std::min(cost + more, largest_cost); }

// By the factor that has this logarithm.
constexpr Cost scaled(Cost cost, int log) {
    if (cost == hopeless) return cost;
    return std::min(log < 0 ? cost / cost_of(-log) : cost * cost_of(log), largest_cost);
}

// Logarithms and powers as real numbers, for training. They round as the search does.
constexpr float bits_of(Cost cost) { return static_cast<float>(log_of(cost)) / 64; }
constexpr float power_of_two(float bits) {
    return cost_of(static_cast<int>(64 * (30 + std::clamp(bits, -30.0F, 30.0F)))) / (1 << 30);
}

}  // namespace zermelo::solvers
