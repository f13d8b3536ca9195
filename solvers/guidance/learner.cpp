#include "guidance/learner.hpp"

#include <limits>
#include <utility>

namespace zermelo::solvers {
namespace {

using First = RealNetwork::First;
using Second = RealNetwork::Second;

// The real network gives sizes in fours of bits, so that all its outputs have a like range.
constexpr std::array<float, Network::outputs> output_units{1, 4, 4};
// The weights of the loss's terms. A size counts by the chance of its answer, and a little even without any.
constexpr float odds_weight = 2;
constexpr float size_weight = 0.125F;
constexpr float least_weight = 0.02F;
constexpr float decay = 0.01F;

constexpr float unit_of(int bits) { return static_cast<float>(1 << bits); }
constexpr float highest_unit = 127 / unit_of(Network::first_unit_bits);
constexpr float highest_weight = 127 / unit_of(Network::second_weight_bits);
// The second layer's sums wrap around at 16, so the loss pushes back those that pass this.
constexpr float highest_sum = 10;

// Visits each weight, real and rounded, with the rounded one's unit.
template <class Real, class Rounded, class Visit>
void for_each_weight(Real& real, Rounded& rounded, Visit visit) {
    for (std::size_t row = 0; row < rounded.rows.size(); ++row) {
        for (std::size_t i = 0; i < Network::first_width; ++i)
            visit(real.rows()[row][i], rounded.rows[row][i], unit_of(Network::first_sum_bits));
    }
    for (std::size_t side = 0; side < 2; ++side) {
        auto& head = real.head(side);
        auto& twin = rounded.heads[side];
        for (std::size_t j = 0; j < Network::second_width; ++j) {
            for (std::size_t i = 0; i < Network::first_width; ++i)
                visit(head.weights[i][j], twin.weights[i / 4][4 * j + i % 4], unit_of(Network::second_weight_bits));
            visit(head.biases[j], twin.biases[j], unit_of(Network::second_sum_bits));
        }
        for (std::size_t k = 0; k < Network::outputs; ++k) {
            for (std::size_t j = 0; j < Network::second_width; ++j)
                visit(head.output_weights[k][j], twin.output_weights[k][j],
                      output_units[k] * unit_of(Network::output_weight_bits));
            visit(head.output_biases[k], twin.output_biases[k], output_units[k] * unit_of(Network::output_sum_bits));
        }
    }
}

struct GradientJob {
    const RealNetwork& weights;
    const Learner::Transposed& transposed;
    std::span<const Sample> samples;
    RealNetwork& gradient;
};

// The places of the set bits.
class Places {
public:
    [[gnu::always_inline]] void add_bits(std::size_t first, std::uint64_t bits) {
        for (; bits != 0; bits &= bits - 1)
            places_[size_++] = static_cast<std::uint16_t>(first + std::countr_zero(bits));
    }
    [[gnu::always_inline]] void add_if(std::size_t place, bool is_set) {
        places_[size_] = static_cast<std::uint16_t>(place);
        size_ += is_set ? 1 : 0;
    }
    const std::uint16_t* begin() const { return places_.data(); }
    const std::uint16_t* end() const { return places_.data() + size_; }

private:
    std::array<std::uint16_t, 64 * std::tuple_size_v<AnyKey> + 1> places_;
    std::size_t size_ = 0;
};

// Adds the gradient of the last layer, and returns that of the second layer's sums.
[[gnu::always_inline]] inline Second descend_last_layer(const Second& sums, Prospect target,
                                                        const RealNetwork::Head& head, RealNetwork::Head& gradient) {
    Second units;
    for (std::size_t j = 0; j < units.size(); ++j) units[j] = sums[j] > 0 ? sums[j] : 0;
    std::array<float, Network::outputs> outputs{};
    for (std::size_t k = 0; k < outputs.size(); ++k) {
        // By halves, which is an order of addition that any register width can keep.
        Second terms;
        for (std::size_t j = 0; j < terms.size(); ++j) terms[j] = units[j] * head.output_weights[k][j];
#pragma GCC unroll 8
        for (std::size_t half = terms.size() / 2; half > 0; half /= 2) {
            for (std::size_t j = 0; j < half; ++j) terms[j] += terms[j + half];
        }
        outputs[k] = output_units[k] * (terms[0] + head.output_biases[k]);
    }
    const std::array errors{odds_weight * (1 / (1 + rough_power(-outputs[0])) - target.chance),
                            size_weight * (target.chance + least_weight) * (outputs[1] - target.proof),
                            size_weight * (1 - target.chance + least_weight) * (outputs[2] - target.disproof)};
    Second slopes{};
    for (std::size_t k = 0; k < errors.size(); ++k) {
        gradient.output_biases[k] += errors[k];
        for (std::size_t j = 0; j < slopes.size(); ++j) gradient.output_weights[k][j] += errors[k] * units[j];
        for (std::size_t j = 0; j < slopes.size(); ++j) slopes[j] += errors[k] * head.output_weights[k][j];
    }
    for (std::size_t j = 0; j < slopes.size(); ++j) {
        const float above = sums[j] > highest_sum ? sums[j] - highest_sum : 0;
        const float below = sums[j] < -highest_sum ? sums[j] + highest_sum : 0;
        slopes[j] = (sums[j] > 0 ? slopes[j] : 0) + 0.01F * (above + below);
    }
    return slopes;
}

template <std::size_t Bytes>
[[gnu::always_inline]] inline void descend(const GradientJob& job, const Sample& sample) {
    const std::span<const First> rows = job.weights.rows();
    Places features;
    for (std::size_t word = 0; word < rows.size() / 64; ++word) features.add_bits(64 * word, sample.features[word]);
    features.add_if(rows.size() - 1, true);
    RowSum<First, Bytes> first_sum;
    for (const std::size_t feature : features) first_sum.add(rows[feature]);
    alignas(64) First first;
    first_sum.store(first);
    for (float& unit : first) unit = unit < highest_unit ? unit : highest_unit;
    Places firing;
    for (std::size_t i = 0; i < first.size(); ++i) firing.add_if(i, first[i] > 0);

    const std::size_t side = sample.attacker_moves ? 1 : 0;
    const RealNetwork::Head& head = job.weights.head(side);
    RowSum<Second, Bytes> second_sum(head.biases);
    for (const std::size_t i : firing) second_sum.add(head.weights[i], first[i]);
    alignas(64) Second second;
    second_sum.store(second);

    RealNetwork::Head& head_gradient = job.gradient.head(side);
    alignas(64) const Second second_slopes = descend_last_layer(second, sample.target, head, head_gradient);
    const RowSum<Second, Bytes> second_step(second_slopes);
    second_step.add_to(head_gradient.biases);
    for (const std::size_t i : firing) second_step.add_to(head_gradient.weights[i], first[i]);

    Places second_firing;
    for (std::size_t j = 0; j < second.size(); ++j) second_firing.add_if(j, second_slopes[j] != 0);
    RowSum<First, Bytes> pulled;
    for (const std::size_t j : second_firing) pulled.add(job.transposed[side][j], second_slopes[j]);
    alignas(64) First first_slopes;
    pulled.store(first_slopes);
    for (std::size_t i = 0; i < first.size(); ++i) {
        const float slope = first[i] > 0 ? first_slopes[i] : 0;
        first_slopes[i] = first[i] < highest_unit ? slope : 0;
    }
    const RowSum<First, Bytes> first_step(first_slopes);
    const std::span<First> row_gradients = job.gradient.rows();
    for (const std::size_t feature : features) first_step.add_to(row_gradients[feature]);
}

void descend_portable(const GradientJob& job) {
    for (const Sample& sample : job.samples) descend<16>(job, sample);
}
[[ZERMELO_AVX2]] void descend_avx2(const GradientJob& job) {
    for (const Sample& sample : job.samples) descend<32>(job, sample);
}
[[ZERMELO_AVX512]] void descend_avx512(const GradientJob& job) {
    for (const Sample& sample : job.samples) descend<64>(job, sample);
}

}  // namespace

RealNetwork::RealNetwork(std::size_t feature_words)
    : words_(feature_words), numbers_(head_numbers + (64 * feature_words + 1) * Network::first_width) {}

RealNetwork::RealNetwork(const Network& network) : RealNetwork(network.feature_words()) {
    for_each_weight(*this, network, [](float& real, auto whole, float unit) {
        real = static_cast<float>(static_cast<std::make_signed_t<decltype(whole)>>(whole)) / unit;
    });
    for (float& bias : rows().back()) bias -= 0.5F / unit_of(Network::first_unit_bits);
}

RealNetwork RealNetwork::at_random(std::size_t feature_words, Dice& dice) {
    RealNetwork network(feature_words);
    for (std::size_t i = 0; i < network.numbers_.size(); ++i)
        network.numbers_[i] = (2 * dice.fraction() - 1) * (i < head_numbers ? 0.17F : 0.05F);
    network.rows().back().fill(0.2F);
    return network;
}

Network RealNetwork::rounded() const {
    Network network(words_);
    for_each_weight(*this, network, []<class Whole>(float real, Whole& whole, float unit) {
        using Limits = std::numeric_limits<std::make_signed_t<Whole>>;
        whole = static_cast<Whole>(std::clamp<long>(std::lrint(real * unit), Limits::min(), Limits::max()));
    });
    // The network drops the low bits of a sum, and this makes that round to the nearest.
    for (std::uint16_t& bias : network.rows.back())
        bias += 1 << (Network::first_sum_bits - Network::first_unit_bits - 1);
    network.take_fingerprint();
    return network;
}

Learner::Learner(RealNetwork weights, InstructionSet instructions)
    : weights_(std::move(weights)), means_(weights_.rows().size() / 64), squares_(means_), instructions_(instructions) {
    transpose();
}

void Learner::add_gradient(std::span<const Sample> samples, RealNetwork& gradient) const {
    constexpr std::array kernels{descend_portable, descend_avx2, descend_avx512};
    kernels[static_cast<std::size_t>(instructions_)]({weights_, transposed_, samples, gradient});
}

void Learner::step(std::span<RealNetwork> gradients, float rate) {
    const std::span<float> total = gradients.front().numbers();
    for (RealNetwork& other : gradients.subspan(1)) {
        const std::span<float> part = other.numbers();
        for (std::size_t i = 0; i < total.size(); ++i) total[i] += std::exchange(part[i], 0.0F);
    }
    bias_correction_ += 0.01F * (1 - bias_correction_);
    const float length = rate * std::sqrt(bias_correction_);
    const std::span<float> weights = weights_.numbers();
    const std::span<float> means = means_.numbers();
    const std::span<float> squares = squares_.numbers();
    for (std::size_t i = 0; i < total.size(); ++i) {
        // The means of a feature that never occurs must not sink to denormal numbers, which are slow.
        const float slope = std::exchange(total[i], 0.0F) + 1e-12F;
        means[i] += 0.1F * (slope - means[i]);
        squares[i] += 0.01F * (slope * slope - squares[i]);
        weights[i] -= length * (means[i] / std::sqrt(squares[i] + 0.01F) + decay * weights[i]);
    }
    transpose();
}

// It also keeps the weights within what eight bits can hold.
void Learner::transpose() {
    for (std::size_t side = 0; side < 2; ++side) {
        for (std::size_t i = 0; i < Network::first_width; ++i) {
            for (std::size_t j = 0; j < Network::second_width; ++j) {
                float& weight = weights_.head(side).weights[i][j];
                transposed_[side][j][i] = weight = std::clamp(weight, -highest_weight, highest_weight);
            }
        }
    }
}

float loss_of(Prospect forecast, Prospect target) {
    const auto divergence = [](float truth, float guess) {
        return truth * (rough_log(truth + 1e-6F) - rough_log(guess + 1e-6F));
    };
    const auto size_loss = [](float chance, float error) {
        return size_weight / 8 * (chance + least_weight) * error * error;
    };
    return odds_weight *
               (divergence(target.chance, forecast.chance) + divergence(1 - target.chance, 1 - forecast.chance)) +
           size_loss(target.chance, forecast.proof - target.proof) +
           size_loss(1 - target.chance, forecast.disproof - target.disproof);
}

}  // namespace zermelo::solvers
