#pragma once

#include <boost/align/aligned_allocator.hpp>
#include <span>
#include <vector>

#include "guidance/sample.hpp"

// Backpropagation. Training works on a copy of the network in floating point, which is rounded to the integers that
// searches use.
namespace zermelo::solvers {

// A Network's weights in real numbers; or a gradient, which has the same shape. All lie in one run of numbers.
class RealNetwork {
public:
    using First = std::array<float, Network::first_width>;
    using Second = std::array<float, Network::second_width>;

    struct Head {
        std::array<Second, Network::first_width> weights;
        Second biases;
        std::array<Second, Network::outputs> output_weights;
        Second output_biases;  // only the first three
    };

    // All zero.
    explicit RealNetwork(std::size_t feature_words);
    explicit RealNetwork(const Network& network);
    static RealNetwork at_random(std::size_t feature_words, Dice& dice);

    Network rounded() const;

    std::span<float> numbers() { return numbers_; }

    // One for each feature, and then the biases.
    std::span<First> rows() { return {reinterpret_cast<First*>(numbers_.data() + head_numbers), 64 * words_ + 1}; }
    std::span<const First> rows() const { return const_cast<RealNetwork*>(this)->rows(); }
    Head& head(std::size_t i) { return reinterpret_cast<Head*>(numbers_.data())[i]; }
    const Head& head(std::size_t i) const { return const_cast<RealNetwork*>(this)->head(i); }

private:
    static constexpr std::size_t head_numbers = 2 * sizeof(Head) / sizeof(float);

    std::size_t words_;
    std::vector<float, boost::alignment::aligned_allocator<float, 64>> numbers_;
};

// Stochastic gradient descent by Adam (Kingma and Ba 2015). Every instruction set gives the same bits.
class Learner {
public:
    explicit Learner(RealNetwork weights, InstructionSet instructions = widest_instruction_set());

    const RealNetwork& weights() const { return weights_; }

    // Adds to `gradient` that of the samples' loss. Many threads may do so at once, each to its own.
    void add_gradient(std::span<const Sample> samples, RealNetwork& gradient) const;

    // Moves the weights against the sum of the gradients, and sets those to zero.
    void step(std::span<RealNetwork> gradients, float rate);

    // The second layer's weights of each head, by the unit that they lead to.
    using Transposed = std::array<std::array<RealNetwork::First, Network::second_width>, 2>;

private:
    void transpose();

    RealNetwork weights_;
    RealNetwork means_;
    RealNetwork squares_;
    alignas(64) Transposed transposed_;
    float bias_correction_ = 0;  // how far the means of squares have come from their start at zero
    InstructionSet instructions_;
};

// What the learner minimises.
float loss_of(Prospect forecast, Prospect target);

}  // namespace zermelo::solvers
