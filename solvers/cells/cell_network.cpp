#include "cells/cell_network.hpp"

#include <algorithm>

namespace zermelo::solvers {
namespace {

using Row = CellNetwork::Row;
constexpr std::size_t row_width = CellNetwork::width;

template <std::size_t Bytes>
[[gnu::always_inline]] inline void pass_signals(std::span<const std::uint16_t> line, const CellNetwork::Gate& gate,
                                                const Row* __restrict signals, Row* __restrict sums) {
    RowSum<Row, Bytes> sum;
    for (const std::uint16_t cell : line) sum.add(signals[cell]);
    Row all;
    sum.store(all);
    for (const std::uint16_t cell : line) {
#pragma GCC unroll 1
        for (std::size_t i = 0; i < row_width; ++i) {
            const auto others = static_cast<std::int16_t>(all[i] - signals[cell][i]);
            sums[cell][i] = static_cast<std::int16_t>(sums[cell][i] + (others * gate[i] >> 16));
        }
    }
}

template <std::size_t Bytes>
[[gnu::always_inline]] inline void forecast_in_any_set(const CellNetwork::Head& head, const CellInputs& inputs,
                                                       std::span<Row> units, std::span<CellReading> readings) {
    std::memcpy(units.data(), inputs.owns.data(), units.size_bytes());
    for (int kind = 0; kind < line_kinds; ++kind) {
        const CellNetwork::Gate gate = head.gates[kind];
        for (const std::span<const std::uint16_t> line : inputs.lines[kind])
            pass_signals<Bytes>(line, gate, inputs.signals.data(), units.data());
    }
    for (const std::uint16_t cell : inputs.taken) units[cell] = {};
    std::array<std::uint16_t, row_width> sums{};
    Row most{};
    for (Row& row : units) {
#pragma GCC unroll 1
        for (std::size_t i = 0; i < row_width; ++i) {
            const auto sum = static_cast<std::int16_t>(row[i] >> (CellNetwork::weight_bits - CellNetwork::unit_bits));
            const std::int16_t unit = sum < 0 ? std::int16_t{0} : sum > 127 ? std::int16_t{127} : sum;
            row[i] = unit;
            sums[i] = static_cast<std::uint16_t>(sums[i] + unit);
            most[i] = most[i] > unit ? most[i] : unit;
        }
    }
    std::array<std::int16_t, 2 * row_width> pooled;
    for (std::size_t i = 0; i < row_width; ++i) {
        pooled[i] = static_cast<std::int16_t>(sums[i] >> CellNetwork::sum_shift);
        pooled[row_width + i] = most[i];
    }
    const auto unit_of = [](std::uint32_t sum, std::int32_t bias, int least) {
        return static_cast<std::int16_t>(
            std::clamp(static_cast<std::int32_t>(sum + bias) >> CellNetwork::weight_bits, least, 4095));
    };
    std::array<std::int16_t, CellNetwork::head_width> hidden;
    for (std::size_t i = 0; i < hidden.size(); ++i)
        hidden[i] = unit_of(dot(head.weights[i], pooled), head.biases[i], 0);
    const CellNetwork::Readout* readout = head.readouts.data();
    for (CellReading& reading : readings) {
        for (std::size_t i = 0; i < row_width; ++i)
            reading.scorer[i] = unit_of(dot(readout->weights[i], hidden), readout->biases[i], -4095);
        const auto sum = static_cast<std::int32_t>(dot(readout->weights.back(), hidden) + readout->biases.back());
        reading.value = (sum >> 3) * CellNetwork::value_gain >> (CellNetwork::bias_bits - 3 - CellNetwork::log_bits);
        ++readout;
    }
}

[[ZERMELO_AVX2]] void forecast_in_avx2(const CellNetwork::Head& head, const CellInputs& inputs, std::span<Row> units,
                                       std::span<CellReading> readings) {
    forecast_in_any_set<32>(head, inputs, units, readings);
}

[[ZERMELO_AVX512]] void forecast_in_avx512(const CellNetwork::Head& head, const CellInputs& inputs,
                                           std::span<Row> units, std::span<CellReading> readings) {
    forecast_in_any_set<64>(head, inputs, units, readings);
}

}  // namespace

void forecast_cells(const CellNetwork::Head& head, const CellInputs& inputs, std::span<Row> units,
                    std::span<CellReading> readings, InstructionSet instructions) {
    switch (instructions) {
        case InstructionSet::portable: return forecast_in_any_set<16>(head, inputs, units, readings);
        case InstructionSet::avx2: return forecast_in_avx2(head, inputs, units, readings);
        case InstructionSet::avx512: return forecast_in_avx512(head, inputs, units, readings);
    }
}

}  // namespace zermelo::solvers
