#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "guidance/registers.hpp"
#include "zermelo/detail/line_patterns.hpp"

// A small network that guides the zone search in any line game. Its first layer is worked out for each free cell, from
// the patterns in that cell's bundles. A head reads the sum and the maximum of those over the board. It forecasts the
// size of the proof, as in Wu and others 2022, and gives the weights by which each cell's layer scores it as a move.
// All is in integers, so every machine gets the same bits. Poor weights slow a search, but cannot change its answer.
namespace zermelo::solvers {

template <class Number, class Bias>
struct CellLayers {
    static constexpr std::size_t width = 32;
    static constexpr std::size_t head_width = 32;
    static constexpr std::size_t outputs = width + 1;  // the last is the size

    struct alignas(32) Row : std::array<Number, width> {};

    struct Head {
        alignas(32) std::array<std::array<Number, 2 * width>, head_width> first;
        alignas(32) std::array<std::array<Number, head_width>, outputs> second;
        std::array<Bias, head_width> first_biases;
        std::array<Bias, outputs> second_biases;
    };

    // Visits the same array of each of some networks together.
    static void for_each_run(auto visit, auto&... networks) {
        visit(networks.biases...);
        for (std::size_t i = 0; i < 2 * detail::line_patterns; ++i) visit(networks.rows[i]...);
        for (std::size_t head = 0; head < 2; ++head) {
            for (std::size_t i = 0; i < head_width; ++i) visit(networks.heads[head].first[i]...);
            for (std::size_t i = 0; i < outputs; ++i) visit(networks.heads[head].second[i]...);
            visit(networks.heads[head].first_biases...);
            visit(networks.heads[head].second_biases...);
        }
    }

    Row biases;
    std::array<Row, 2 * detail::line_patterns> rows;  // the attacker's patterns, and then the defender's
    std::array<Head, 2> heads;                        // where the defender moves, and where the attacker does
};

struct CellNetwork : CellLayers<std::int16_t, std::int32_t> {
    // How many bits of each kind of number lie after the point.
    static constexpr int weight_bits = 8;
    static constexpr int unit_bits = 5;  // of a cell's layer, which lies from 0 to 127
    static constexpr int bias_bits = weight_bits + unit_bits;
    static constexpr int log_bits = 6;  // of its logarithms, which are to base 2

    static constexpr int sum_shift = 4;  // the sum over the cells is divided by 16
    static constexpr int size_gain = 8;  // and the last output is multiplied by this
};

// Gives each cell its score and returns the logarithm of the size. `units` are zero for a cell that is taken.
int forecast_cells(const CellNetwork::Head& head, std::span<const CellNetwork::Row> units, std::int32_t* scores,
                   InstructionSet instructions);

// Keeps a network's first layer up to date with a board.
template <class Board>
class CellForecaster {
public:
    explicit CellForecaster(const CellNetwork& network, InstructionSet instructions = widest_instruction_set())
        : network_(&network), instructions_(instructions) {}

    // As `forecast_cells`. It must be the same board each time.
    int forecast(Board& board, bool attacker_moves, std::int32_t* scores) {
        instructions_ == InstructionSet::portable ? update<16>(board) : update_avx2(board);
        return forecast_cells(network_->heads[attacker_moves ? 1 : 0], std::span(units_).first(board.cells()), scores,
                              instructions_);
    }

private:
    using Row = CellNetwork::Row;

    [[ZERMELO_AVX2]] void update_avx2(Board& board) { update<32>(board); }

    template <std::size_t Bytes>
    [[gnu::always_inline]] void update(Board& board) {
        const typename Board::Cells changed = board.take_changed();
        const typename Board::Cells free = board.free();
        std::array<std::uint16_t, Board::capacity> cells;
        std::size_t count = 0;
        (changed & ~free).for_each([&](int cell) { units_[cell] = {}; });
        (changed & free).for_each([&](int cell) { cells[count++] = static_cast<std::uint16_t>(cell); });
        for (const std::uint16_t cell : std::span(cells).first(count)) {
            RowSum<Row, Bytes> sum(network_->biases);
            for (const std::uint32_t tally : board.tallies_of(cell)) {
                const auto [attackers, defenders] = board.patterns_of(tally);
                sum.add(network_->rows[attackers]);
                sum.add(network_->rows[detail::line_patterns + defenders]);
            }
            Row row;
            sum.store(row);
            for (std::int16_t& unit : row)
                unit = std::clamp<std::int16_t>(
                    static_cast<std::int16_t>(unit >> (CellNetwork::weight_bits - CellNetwork::unit_bits)), 0, 127);
            units_[cell] = row;
        }
    }

    const CellNetwork* network_;
    InstructionSet instructions_;
    std::array<Row, Board::capacity> units_{};
};

}  // namespace zermelo::solvers
