#include "zones/cell_network.hpp"

#include <algorithm>

namespace zermelo::solvers {
namespace {

// In unsigned numbers, so that a sum may wrap around.
template <std::size_t Size>
[[gnu::always_inline]] inline std::uint32_t dot(const std::array<std::int16_t, Size>& a,
                                                const std::array<std::int16_t, Size>& b) {
    std::uint32_t sum = 0;
#pragma GCC unroll 1
    for (std::size_t i = 0; i < Size; ++i) sum += static_cast<std::uint32_t>(a[i] * b[i]);
    return sum;
}

[[gnu::always_inline]] inline int forecast_in_any_set(const CellNetwork::Head& head,
                                                      std::span<const CellNetwork::Row> units, std::int32_t* scores) {
    constexpr std::size_t width = CellNetwork::width;
    std::array<std::uint16_t, width> sums{};
    std::array<std::int16_t, width> most{};
    for (const CellNetwork::Row& row : units) {
#pragma GCC unroll 1
        for (std::size_t i = 0; i < width; ++i) {
            sums[i] = static_cast<std::uint16_t>(sums[i] + row[i]);
            most[i] = std::max(most[i], row[i]);
        }
    }
    std::array<std::int16_t, 2 * width> pooled;
    for (std::size_t i = 0; i < width; ++i) {
        pooled[i] = static_cast<std::int16_t>(sums[i] >> CellNetwork::sum_shift);
        pooled[width + i] = most[i];
    }
    const auto unit_of = [](std::uint32_t sum, std::int32_t bias, int least) {
        return static_cast<std::int16_t>(
            std::clamp(static_cast<std::int32_t>(sum + bias) >> CellNetwork::weight_bits, least, 4095));
    };
    std::array<std::int16_t, CellNetwork::head_width> hidden;
    for (std::size_t i = 0; i < hidden.size(); ++i)
        hidden[i] = unit_of(dot(head.first[i], pooled), head.first_biases[i], 0);
    std::array<std::int16_t, width> weights;
    for (std::size_t i = 0; i < width; ++i)
        weights[i] = unit_of(dot(head.second[i], hidden), head.second_biases[i], -4095);
    for (const CellNetwork::Row& row : units)
        *scores++ =
            static_cast<std::int32_t>(dot<width>(row, weights)) >> (2 * CellNetwork::unit_bits - CellNetwork::log_bits);
    const auto size = static_cast<std::int32_t>(dot(head.second[width], hidden) + head.second_biases[width]);
    return (size >> 3) * CellNetwork::size_gain >> (CellNetwork::bias_bits - 3 - CellNetwork::log_bits);
}

[[ZERMELO_AVX2]] int forecast_in_avx2(const CellNetwork::Head& head, std::span<const CellNetwork::Row> units,
                                      std::int32_t* scores) {
    return forecast_in_any_set(head, units, scores);
}

}  // namespace

int forecast_cells(const CellNetwork::Head& head, std::span<const CellNetwork::Row> units, std::int32_t* scores,
                   InstructionSet instructions) {
    return instructions == InstructionSet::portable ? forecast_in_any_set(head, units, scores)
                                                    : forecast_in_avx2(head, units, scores);
}

}  // namespace zermelo::solvers
