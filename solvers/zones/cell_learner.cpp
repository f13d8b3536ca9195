#include "zones/cell_learner.hpp"

#include <algorithm>
#include <cmath>

#include "zones/zone_table.hpp"

namespace zermelo::solvers {
namespace {

constexpr std::size_t cell_width = RealCellNetwork::width;
constexpr float top_unit = 127.0F / (1 << CellNetwork::unit_bits);
constexpr float sum_factor = 1.0F / (1 << CellNetwork::sum_shift);

using Units = std::array<float, cell_width>;

// In eight parts, so that it can be vector code and yet round alike everywhere.
template <std::size_t Size>
float dot_product(const std::array<float, Size>& a, const std::array<float, Size>& b) {
    std::array<float, 8> sums{};
    for (std::size_t i = 0; i < Size; i += sums.size()) {
        for (std::size_t j = 0; j < sums.size(); ++j) sums[j] += a[i + j] * b[i + j];
    }
    return ((sums[0] + sums[4]) + (sums[1] + sums[5])) + ((sums[2] + sums[6]) + (sums[3] + sums[7]));
}

template <std::size_t Size>
void add_times(std::array<float, Size>& sum, const std::array<float, Size>& part, float factor) {
    for (std::size_t i = 0; i < Size; ++i) sum[i] += factor * part[i];
}

// 2^x for x ≤ 0, as the search works it out. The library's would differ between machines.
float share_of_score(float lag) {
    return static_cast<float>(cost_of(static_cast<int>(64 * (30 + std::max(lag, -30.0F)))));
}

template <class Run>
constexpr float scale_of() {
    return sizeof(typename Run::value_type) == 2 ? 1 << CellNetwork::weight_bits : 1 << CellNetwork::bias_bits;
}

// The sum of each unit over the board, and then its maximum.
using Pooled = std::array<float, 2 * cell_width>;

// Also works out the `units` of each group of cells.
Pooled pool_cells(const RealCellNetwork& weights, const CellSample& sample, std::vector<Units>& units) {
    Pooled pooled{};
    const std::uint8_t* row = sample.rows.data();
    for (std::size_t g = 0; g < units.size(); ++g) {
        Units sum = weights.biases;
        for (int i = 0; i < sample.groups[g].rows; ++i) add_times<cell_width>(sum, weights.rows[*row++], 1);
        const float factor = sum_factor * static_cast<float>(sample.groups[g].cells);
        for (std::size_t i = 0; i < cell_width; ++i) {
            sum[i] = std::min(std::max(sum[i], 0.0F), top_unit);
            pooled[i] += factor * sum[i];
            pooled[cell_width + i] = std::max(pooled[cell_width + i], sum[i]);
        }
        units[g] = sum;
    }
    return pooled;
}

// What the loss owes to the cells' units: through each group's score, and through the pool.
struct SlopesAbove {
    const std::vector<float>& scores;
    const Units& scorer;
    const Pooled& pooled;
};

void add_cell_gradients(const CellSample& sample, const std::vector<Units>& units, const Pooled& pooled,
                        const SlopesAbove& above, RealCellNetwork& gradient) {
    const std::uint8_t* row = sample.rows.data();
    for (std::size_t g = 0; g < units.size(); ++g) {
        const float factor = sum_factor * static_cast<float>(sample.groups[g].cells);
        Units slopes;
        for (std::size_t i = 0; i < cell_width; ++i) {
            const float unit = units[g][i];
            const float slope = above.scores[g] * above.scorer[i] + factor * above.pooled[i] +
                                (unit == pooled[cell_width + i] ? above.pooled[cell_width + i] : 0.0F);
            slopes[i] = unit > 0 && unit < top_unit ? slope : 0.0F;
        }
        add_times<cell_width>(gradient.biases, slopes, 1);
        for (int i = 0; i < sample.groups[g].rows; ++i) add_times<cell_width>(gradient.rows[*row++], slopes, 1);
    }
}

}  // namespace

CellLearner::CellLearner(const CellNetwork* first, Dice& dice) {
    if (first != nullptr) {
        const auto convert = [](auto& real, const auto& whole) {
            for (std::size_t i = 0; i < real.size(); ++i)
                real[i] = static_cast<float>(whole[i]) / scale_of<std::decay_t<decltype(whole)>>();
        };
        CellNetwork::for_each_run(convert, weights_, *first);
        return;
    }
    RealCellNetwork::for_each_run(
        [&](auto& run) {
            for (float& weight : run) weight = 0.2F * (dice.fraction() - 0.5F);
        },
        weights_);
    for (RealCellNetwork::Head& head : weights_.heads) head.second_biases.back() = 1;
}

CellNetwork CellLearner::rounded() const {
    CellNetwork network{};
    const auto convert = []<class Run>(Run& whole, const auto& real) {
        for (std::size_t i = 0; i < real.size(); ++i)
            whole[i] = static_cast<typename Run::value_type>(
                std::lround(std::clamp(real[i], -100.0F, 100.0F) * scale_of<Run>()));
    };
    CellNetwork::for_each_run(convert, network, weights_);
    return network;
}

float CellLearner::add_gradient(const CellSample& sample, RealCellNetwork& gradient) const {
    const RealCellNetwork::Head& head = weights_.heads[sample.attacker_moves ? 1 : 0];
    RealCellNetwork::Head& head_gradient = gradient.heads[sample.attacker_moves ? 1 : 0];
    const std::size_t groups = sample.groups.size();
    thread_local std::vector<Units> units;
    thread_local std::vector<float> scores;
    units.resize(groups);
    scores.resize(groups);

    const Pooled pooled = pool_cells(weights_, sample, units);
    std::array<float, RealCellNetwork::head_width> hidden{};
    for (std::size_t i = 0; i < hidden.size(); ++i)
        hidden[i] = std::max(dot_product(head.first[i], pooled) + head.first_biases[i], 0.0F);
    Units scorer{};
    for (std::size_t i = 0; i < cell_width; ++i)
        scorer[i] = dot_product(head.second[i], hidden) + head.second_biases[i];
    const float error = CellNetwork::size_gain * (dot_product(head.second.back(), hidden) + head.second_biases.back()) -
                        sample.log_cost;

    float top = -1e9F;
    for (std::size_t g = 0; g < groups; ++g) {
        scores[g] = dot_product(units[g], scorer);
        if (sample.groups[g].moves != 0) top = std::max(top, scores[g]);
    }
    float total = 0;
    float target_score = 0;
    for (std::size_t g = 0; g < groups; ++g) {
        target_score += sample.groups[g].share * (scores[g] - top);
        scores[g] = static_cast<float>(sample.groups[g].moves) * share_of_score(std::min(scores[g] - top, 0.0F));
        total += scores[g];
    }

    // Back again. An error counts less where the cost is high, since such a position is seldom searched.
    const float cost_weight = 4 / (8 + sample.log_cost);
    std::array<float, RealCellNetwork::outputs> output_slopes{};
    output_slopes.back() = cost_weight * std::clamp(error, -6.0F, 6.0F) * CellNetwork::size_gain / 2;
    Units scorer_slopes{};
    for (std::size_t g = 0; g < groups; ++g) {
        scores[g] = sample.policy_weight * (scores[g] / total - sample.groups[g].share);
        add_times(scorer_slopes, units[g], scores[g]);
    }
    std::ranges::copy(scorer_slopes, output_slopes.begin());
    std::array<float, RealCellNetwork::head_width> hidden_slopes{};
    for (std::size_t i = 0; i < output_slopes.size(); ++i) {
        add_times(head_gradient.second[i], hidden, output_slopes[i]);
        head_gradient.second_biases[i] += output_slopes[i];
        add_times(hidden_slopes, head.second[i], output_slopes[i]);
    }
    Pooled pooled_slopes{};
    for (std::size_t i = 0; i < hidden.size(); ++i) {
        if (hidden[i] == 0) continue;
        add_times(head_gradient.first[i], pooled, hidden_slopes[i]);
        head_gradient.first_biases[i] += hidden_slopes[i];
        add_times(pooled_slopes, head.first[i], hidden_slopes[i]);
    }
    add_cell_gradients(sample, units, pooled, {scores, scorer, pooled_slopes}, gradient);
    const float surprise = static_cast<float>(log_of(static_cast<std::uint64_t>(total))) / 64 - 30 - target_score;
    return std::abs(error) + sample.policy_weight * surprise;
}

void CellLearner::step(std::span<RealCellNetwork> gradients, float rate) {
    for (RealCellNetwork& other : gradients.subspan(1)) {
        const auto gather = []<class Run>(Run& sum, Run& part) {
            for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += part[i];
        };
        RealCellNetwork::for_each_run(gather, gradients[0], other);
    }
    mean_bias_ *= 0.9F;
    square_bias_ *= 0.995F;
    const float size = rate * std::sqrt(1 - square_bias_) / (1 - mean_bias_);
    const auto move = [&](auto& weights, auto& means, auto& squares, const auto& slopes) {
        for (std::size_t i = 0; i < weights.size(); ++i) {
            means[i] += 0.1F * (slopes[i] + 1e-9F - means[i]);
            squares[i] += 0.005F * (slopes[i] * slopes[i] + 1e-9F - squares[i]);
            weights[i] -= size * means[i] / (std::sqrt(squares[i]) + 1e-3F) + 0.02F * rate * weights[i];
        }
    };
    RealCellNetwork::for_each_run(move, weights_, means_, squares_, gradients[0]);
    std::ranges::fill(gradients, RealCellNetwork{});
}

}  // namespace zermelo::solvers
