#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "guidance/registers.hpp"
#include "zermelo/position.hpp"

// A small neural network tells a search which moves to try first. Its input is a position's yes-or-no features, so the
// first layer is a sum of one row of weights for each feature that holds, as in NNUE. Its output becomes the position's
// initial proof numbers. Poor weights slow a search, but cannot change its answer.
namespace zermelo::solvers {

// What a network expects of a question at a position. All are logarithms to base 2, in units of 1 / `scale`.
struct Forecast {
    static constexpr int scale = 64;

    int odds = 0;      // that the answer is yes
    int proof = 0;     // the size of the proof, if it is
    int disproof = 0;  // the size of the disproof, if it is not

    friend bool operator==(Forecast, Forecast) = default;
};

// Three layers in integers, from a game's features to a Forecast. Sums wrap around, so their order cannot matter and
// every machine gets the same bits.
struct Network {
    // In Ultimate, 256 units save 6% of the nodes and no time.
    static constexpr std::size_t first_width = 128;
    static constexpr std::size_t second_width = 32;
    static constexpr std::size_t outputs = 3;

    // How many bits of each kind of number lie after the point.
    static constexpr int first_sum_bits = 9;
    static constexpr int first_unit_bits = 5;  // a unit lies from 0 to 127
    static constexpr int second_weight_bits = 6;
    static constexpr int second_sum_bits = first_unit_bits + second_weight_bits;
    static constexpr int second_unit_bits = 8;
    static constexpr int output_weight_bits = 9;
    static constexpr int output_sum_bits = second_unit_bits + output_weight_bits;

    struct alignas(64) Row : std::array<std::uint16_t, first_width> {};

    struct alignas(64) Head {
        // By four units of the first layer, then by unit of the second, then by each of the four.
        std::array<std::array<std::int8_t, 4 * second_width>, first_width / 4> weights;
        std::array<std::int16_t, second_width> biases;
        std::array<std::array<std::int16_t, second_width>, outputs> output_weights;
        std::array<std::int32_t, outputs> output_biases;
    };

    explicit Network(std::size_t words) : rows(64 * words + 1) {}

    std::size_t feature_words() const { return rows.size() / 64; }

    // To be called once the weights are set. Sums of rows are cached under the fingerprint.
    void take_fingerprint();

    std::vector<Row> rows;        // one for each feature, and then the biases
    std::array<Head, 2> heads{};  // where the defender moves, and where the attacker does
    std::uint64_t fingerprint = 0;
};

// Positions that are forecast together. Words of features that they all share are summed only once.
class Batch {
public:
    // What each thread keeps, beside its batches.
    static constexpr std::size_t cache_bytes = std::size_t{272} << 10;

    // `network` must outlive it.
    explicit Batch(const Network& network, InstructionSet instructions = widest_instruction_set())
        : network_(&network), instructions_(instructions) {}

    // Returns where to write the position's features.
    std::uint64_t* add(bool attacker_moves) {
        if (size_ == heads_.size()) grow();
        heads_[size_] = attacker_moves ? 1 : 0;
        return words_[size_++].data();
    }

    std::size_t size() const { return size_; }
    void clear() { size_ = 0; }

    // Empties the batch. The forecasts are in the order of `add`, and last until it is called again.
    std::span<const Forecast> forecast();

private:
    void grow();

    const Network* network_;
    InstructionSet instructions_;
    std::size_t size_ = 0;
    std::vector<AnyKey> words_;
    std::vector<unsigned> heads_;
    std::vector<Forecast> forecasts_;
};

}  // namespace zermelo::solvers
