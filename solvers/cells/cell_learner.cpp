#include "cells/cell_learner.hpp"

#include <algorithm>
#include <cmath>

#include "cells/cost.hpp"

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

template <class Run>
constexpr float scale_of() {
    if (std::is_same_v<Run, CellNetwork::Gate>) return 1 << CellNetwork::gate_bits;
    return sizeof(typename Run::value_type) == 2 ? 1 << CellNetwork::weight_bits : 1 << CellNetwork::bias_bits;
}

// No unit's work may depend on another's.
void for_each_unit(auto work) {
#ifndef __clang__
#pragma GCC ivdep
#endif
    for (std::size_t i = 0; i < cell_width; ++i) work(i);
}

float clipped(float sum) { return std::min(std::max(sum, 0.0F), top_unit); }
float slope_below(float unit, float slope) { return unit > 0 && unit < top_unit ? slope : 0.0F; }

// What a readout makes of a sample, and the slopes of the loss by that.
struct RealReading {
    Units scorer{};
    float value = 0;
    float value_slope = 0;
    std::vector<float> score_slopes;  // by cell
};

// The network's work on one sample, forward and then backward.
class CellPass {
public:
    void forward(const RealCellNetwork& weights, const CellSample& sample) {
        sample_ = &sample;
        head_ = &weights.heads[sample.attacker_moves ? 1 : 0];
        add_up_rows(weights);
        pass_signals();
        pool();
        for (std::size_t i = 0; i < hidden_.size(); ++i)
            hidden_[i] = std::max(dot_product(head_->weights[i], pooled_) + head_->biases[i], 0.0F);
        readings_.resize(weights.readouts());
        for (std::size_t i = 0; i < readings_.size(); ++i) read(head_->readouts[i], readings_[i]);
        loss_ = std::visit([&](const auto& target) { return compare_with(target); }, sample.target);
    }

    float loss() const { return loss_; }

    void backward(RealCellNetwork& gradient) {
        RealCellNetwork::Head& head_gradient = gradient.heads[sample_->attacker_moves ? 1 : 0];
        Pair pooled_slopes = back_through_head(head_gradient);
        group_slopes_.assign(groups_.size(), {});
        for (std::size_t cell = 0; cell < units_.size(); ++cell) {
            Units by_scores{};
            for (const RealReading& reading : readings_) {
                if (reading.score_slopes[cell] != 0) add_times(by_scores, reading.scorer, reading.score_slopes[cell]);
            }
            Pair& group = group_slopes_[sample_->cells[cell].group];
            for_each_unit([&](std::size_t i) {
                const float unit = units_[cell][i];
                // Many cells may share the maximum, and only the first gets its slope.
                const float unclaimed = pooled_slopes[cell_width + i];
                const float by_most = unit == pooled_[cell_width + i] ? unclaimed : 0.0F;
                pooled_slopes[cell_width + i] = unclaimed - by_most;
                const float slope = by_scores[i] + sum_factor * pooled_slopes[i] + by_most;
                group[cell_width + i] += units_[cell][i] = slope_below(unit, slope);
            });
        }
        back_through_lines(head_gradient);
        const std::uint8_t* row = sample_->rows.data();
        for (std::size_t group = 0; group < groups_.size(); ++group) {
            Pair& slopes = group_slopes_[group];
            for_each_unit([&](std::size_t i) { slopes[i] = slope_below(groups_[group][i], slopes[i]); });
            const Sum<Pair> sum(slopes);
            sum.add_to(gradient.biases);
            for (int i = 0; i < sample_->group_sizes[group]; ++i) sum.add_to(gradient.rows[*row++]);
        }
    }

private:
    using Pair = std::array<float, 2 * cell_width>;
    using Hidden = std::array<float, RealCellNetwork::head_width>;
    template <class Row>
    using Sum = RowSum<Row, 32>;
    using Line = std::span<const std::uint16_t>;

    void add_up_rows(const RealCellNetwork& weights) {
        groups_.resize(sample_->group_sizes.size());
        const std::uint8_t* row = sample_->rows.data();
        for (std::size_t group = 0; group < groups_.size(); ++group) {
            Sum<Pair> sum(weights.biases);
            for (int i = 0; i < sample_->group_sizes[group]; ++i) sum.add(weights.rows[*row++]);
            sum.store(groups_[group]);
        }
        signals_.resize(sample_->cells.size());
        units_.resize(sample_->cells.size());
        for (std::size_t cell = 0; cell < units_.size(); ++cell) {
            const Pair& pair = groups_[sample_->cells[cell].group];
            for_each_unit([&](std::size_t i) {
                signals_[cell][i] = clipped(pair[i]);
                units_[cell][i] = pair[cell_width + i];
            });
        }
    }

    static Units sum_over(Line line, const std::vector<Units>& parts) {
        Sum<Units> sum;
        for (const std::uint16_t cell : line) sum.add(parts[cell]);
        Units all;
        sum.store(all);
        return all;
    }

    // Visits each line with its kind and the sum of its signals.
    void for_each_line(auto visit) const {
        for (int kind = 0; kind < line_kinds; ++kind) {
            const int lacking = lacking_of_kind(kind, sample_->least_lacking);
            for (Line rest = sample_->lines[kind]; !rest.empty(); rest = rest.subspan(lacking)) {
                const Line line = rest.first(lacking);
                visit(line, kind, sum_over(line, signals_));
            }
        }
    }

    void pass_signals() {
        for_each_line([&](Line line, int kind, const Units& all) {
            for (const std::uint16_t cell : line)
                for_each_unit(
                    [&](std::size_t i) { units_[cell][i] += head_->gates[kind][i] * (all[i] - signals_[cell][i]); });
        });
    }

    void pool() {
        Pair pooled{};
        for (Units& units : units_) {
            for_each_unit([&](std::size_t i) {
                const float unit = units[i] = clipped(units[i]);
                pooled[i] += sum_factor * unit;
                pooled[cell_width + i] = pooled[cell_width + i] > unit ? pooled[cell_width + i] : unit;
            });
        }
        pooled_ = pooled;
    }

    void read(const RealCellNetwork::Readout& readout, RealReading& reading) const {
        for (std::size_t i = 0; i < cell_width; ++i)
            reading.scorer[i] = dot_product(readout.weights[i], hidden_) + readout.biases[i];
        reading.value =
            CellNetwork::value_gain * (dot_product(readout.weights.back(), hidden_) + readout.biases.back());
        reading.value_slope = 0;
        reading.score_slopes.assign(units_.size(), 0);
    }

    float score(const RealReading& reading, std::size_t place) const {
        return dot_product(units_[place], reading.scorer);
    }

    // These two set the readings' slopes, and return the loss.
    float compare_with(const CellSample::CostTarget& target) {
        RealReading& reading = readings_.front();
        std::vector<float>& scores = reading.score_slopes;
        float top = -1e9F;
        for (const auto [place, share] : target.moves) top = std::max(top, scores[place] = score(reading, place));
        float total = 0;
        float target_score = 0;
        for (const auto [place, share] : target.moves) {
            target_score += share * (scores[place] - top);
            total += scores[place] = power_of_two(scores[place] - top);
        }
        for (const auto [place, share] : target.moves)
            scores[place] = target.policy_weight * (scores[place] / total - share);
        // A forecast is to be the mean of the sixth roots of the costs, as a logarithm. The mean of their logarithms
        // would take too lightly the chance that there is no win. An error counts less where the cost is high, since
        // such a position is seldom searched.
        const float error = reading.value - target.log_cost;
        reading.value_slope = 17 * (1 - power_of_two(std::min(-error / 6, 3.5F))) / (8 + target.log_cost);
        return std::abs(error) + target.policy_weight * (bits_of(total) - target_score);
    }

    // The error of a size counts as much as the chance of its answer, and less where the size is large.
    float compare_with(const std::vector<CellSample::MoveTarget>& targets) {
        float loss = 0;
        for (const CellSample::MoveTarget& target : targets) {
            const auto forecast = [&](const RealReading& reading) {
                return reading.value + score(reading, target.place);
            };
            const auto take = [&](RealReading& reading, float error, float weight) {
                reading.value_slope += reading.score_slopes[target.place] = weight * std::clamp(error, -2.0F, 2.0F);
                loss += weight * std::abs(error);
            };
            const auto [chance, proof, disproof] = target.prospect;
            take(readings_[0], 1 / (1 + rough_power(-forecast(readings_[0]))) - chance, 4);
            take(readings_[1], forecast(readings_[1]) - proof, chance * 8 / (8 + proof));
            take(readings_[2], forecast(readings_[2]) - disproof, (1 - chance) * 8 / (8 + disproof));
        }
        return loss / static_cast<float>(targets.size());
    }

    void back_through_readout(std::size_t number, RealCellNetwork::Readout& gradient, Hidden& hidden_slopes) const {
        const RealReading& reading = readings_[number];
        Units scorer_slopes{};
        for (std::size_t cell = 0; cell < units_.size(); ++cell) {
            if (reading.score_slopes[cell] != 0) add_times(scorer_slopes, units_[cell], reading.score_slopes[cell]);
        }
        for (std::size_t i = 0; i < RealCellNetwork::outputs; ++i) {
            const float slope = i < cell_width ? scorer_slopes[i] : reading.value_slope * CellNetwork::value_gain;
            add_times(gradient.weights[i], hidden_, slope);
            gradient.biases[i] += slope;
            add_times(hidden_slopes, head_->readouts[number].weights[i], slope);
        }
    }

    // Returns the slopes of the pool.
    Pair back_through_head(RealCellNetwork::Head& gradient) const {
        Hidden hidden_slopes{};
        for (std::size_t i = 0; i < readings_.size(); ++i) back_through_readout(i, gradient.readouts[i], hidden_slopes);
        Pair pooled_slopes{};
        for (std::size_t i = 0; i < hidden_.size(); ++i) {
            if (hidden_[i] == 0) continue;
            add_times(gradient.weights[i], pooled_, hidden_slopes[i]);
            gradient.biases[i] += hidden_slopes[i];
            add_times(pooled_slopes, head_->weights[i], hidden_slopes[i]);
        }
        return pooled_slopes;
    }

    // `units_` hold their slopes by now.
    void back_through_lines(RealCellNetwork::Head& gradient) {
        for_each_line([&](Line line, int kind, const Units& all) {
            const Units all_slopes = sum_over(line, units_);
            for (const std::uint16_t cell : line) {
                Pair& group = group_slopes_[sample_->cells[cell].group];
                for_each_unit([&](std::size_t i) {
                    gradient.gates[kind][i] += units_[cell][i] * (all[i] - signals_[cell][i]);
                    group[i] += head_->gates[kind][i] * (all_slopes[i] - units_[cell][i]);
                });
            }
        });
    }

    const CellSample* sample_ = nullptr;
    const RealCellNetwork::Head* head_ = nullptr;
    std::vector<Pair> groups_;    // each one's signal and own part
    std::vector<Units> signals_;  // by cell
    std::vector<Units> units_;    // by cell
    Pair pooled_{};               // the sum of each unit over the board, and then its maximum
    Hidden hidden_{};
    std::vector<RealReading> readings_;
    float loss_ = 0;
    std::vector<Pair> group_slopes_;
};

// Wider registers change no rounding.
[[gnu::flatten, ZERMELO_AVX2]] void add_gradient_in_avx2(CellPass& pass, const RealCellNetwork& weights,
                                                         const CellSample& sample, RealCellNetwork& gradient) {
    pass.forward(weights, sample);
    pass.backward(gradient);
}

}  // namespace

CellLearner::CellLearner(CellTask task, const CellNetwork* first, Dice& dice)
    : weights_{task}, means_{task}, squares_{task} {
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
    // The first forecasts of sizes are about 2^8, and those of odds are about even.
    for (RealCellNetwork::Head& head : weights_.heads) {
        for (std::size_t i = task == CellTask::moves ? 1 : 0; i < weights_.readouts(); ++i)
            head.readouts[i].biases.back() = 1;
    }
}

CellNetwork CellLearner::rounded() const {
    CellNetwork network{{weights_.task}};
    const auto convert = []<class Run>(Run& whole, const auto& real) {
        constexpr float top = sizeof(typename Run::value_type) == 2 ? 32000 : 1 << 20;
        for (std::size_t i = 0; i < real.size(); ++i)
            whole[i] =
                static_cast<typename Run::value_type>(std::lround(std::clamp(real[i] * scale_of<Run>(), -top, top)));
    };
    CellNetwork::for_each_run(convert, network, weights_);
    return network;
}

float CellLearner::loss_of(const CellSample& sample) const {
    CellPass pass;
    pass.forward(weights_, sample);
    return pass.loss();
}

void CellLearner::add_gradient(const CellSample& sample, RealCellNetwork& gradient) const {
    thread_local CellPass pass;
    if (widest_instruction_set() != InstructionSet::portable)
        return add_gradient_in_avx2(pass, weights_, sample, gradient);
    pass.forward(weights_, sample);
    pass.backward(gradient);
}

void CellLearner::step(std::span<RealCellNetwork> gradients, float rate, float gates_share) {
    for (RealCellNetwork& other : gradients.subspan(1)) {
        const auto gather = []<class Run>(Run& sum, Run& part) {
            for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += part[i];
        };
        RealCellNetwork::for_each_run(gather, gradients[0], other);
    }
    mean_bias_ *= 0.9F;
    square_bias_ *= 0.995F;
    const float size = rate * std::sqrt(1 - square_bias_) / (1 - mean_bias_);
    const auto move = [&]<class Run>(Run& weights, Run& means, Run& squares, const Run& slopes) {
        const float stride = std::is_same_v<Run, RealCellNetwork::Gate> ? gates_share * size : size;
        for (std::size_t i = 0; i < weights.size(); ++i) {
            means[i] += 0.1F * (slopes[i] + 1e-9F - means[i]);
            squares[i] += 0.005F * (slopes[i] * slopes[i] + 1e-9F - squares[i]);
            weights[i] -= stride * means[i] / (std::sqrt(squares[i]) + 1e-3F) + 0.02F * rate * weights[i];
        }
    };
    RealCellNetwork::for_each_run(move, weights_, means_, squares_, gradients[0]);
    for (RealCellNetwork& gradient : gradients) RealCellNetwork::for_each_run([](auto& run) { run.fill(0); }, gradient);
}

}  // namespace zermelo::solvers
