#pragma once

#include <cmath>

#include "cells/cell_sample.hpp"
#include "zones/zone_worker.hpp"

namespace zermelo::solvers {

// Makes samples by walking down proofs. From a random opening, each position gets a short search, whose cost and
// moves are its targets. Then the attacker mostly plays its cheapest move, and the defender its dearest reply.
template <class Board>
class ZoneSelfPlay {
public:
    using Cells = typename Board::Cells;

    // `network` must outlive it.
    ZoneSelfPlay(Board board, const CellNetwork& network, Dice& dice)
        : table_(table_bytes, false), worker_(std::move(board), table_, network, false), dice_(dice) {}

    std::vector<CellSample> play(std::size_t count) {
        return gather_samples(count, [&](std::vector<CellSample>& samples) {
            walk(samples);
            look_back(samples);
        });
    }

private:
    using Worker = ZoneWorker<Board>;
    using Shares = std::array<float, Board::capacity>;

    static constexpr std::size_t table_bytes = std::size_t{8} << 20;
    static constexpr float top_log = 30;
    // For a sample, so many moves each get a glance, and so many a search.
    static constexpr int moves_glanced = 12;
    static constexpr std::size_t moves_searched = 4;
    static constexpr std::uint64_t nodes_per_glance = 3;
    static constexpr std::uint64_t nodes_per_search = 24;

    struct Tried {
        Move move;
        float log_cost;
    };

    static float& log_cost_of(CellSample& sample) { return std::get<CellSample::CostTarget>(sample.target).log_cost; }

    // Corrects each cost of the last walk by half of what its move turned out to cost more, as in TD(λ) (Sutton 1988).
    void look_back(std::vector<CellSample>& samples) {
        const std::span<CellSample> walked = std::span(samples).last(expected_.size());
        for (std::size_t i = walked.size(); i-- > 1;) {
            const float surprise = log_cost_of(walked[i]) - expected_[i - 1].value_or(log_cost_of(walked[i]));
            log_cost_of(walked[i - 1]) = std::clamp(log_cost_of(walked[i - 1]) + surprise / 2, 0.0F, top_log);
        }
        expected_.clear();
    }

    void walk(std::vector<CellSample>& samples) {
        table_.clear();
        Board& board = worker_.board();
        open();
        int hard_in_a_row = 0;
        for (bool attacker_moves = board.stones()[0].count() == board.stones()[1].count(); board.free().any();
             attacker_moves = !attacker_moves) {
            const int side = attacker_moves ? 0 : 1;
            const Cells blocks = board.winning_cells(1 - side);
            if (board.winning_cells(side).any() || blocks.has_several()) return;
            if (blocks.any()) {
                board.place(side, blocks.first());
                continue;
            }
            if (board.has_sequence(side, {}, Worker::sequence_steps)) return;
            const std::optional<Move> move = study(attacker_moves, samples);
            if (!move) return;
            hard_in_a_row = log_cost_of(samples.back()) > top_log - 4 ? hard_in_a_row + 1 : 0;
            // Easy positions are many, and soon learned.
            if ((hard_in_a_row > 2 || log_cost_of(samples.back()) < 8) && dice_.below(3) == 0) return;
            if (*move != pass_move) board.place(side, *move);
        }
    }

    // A few stones, mostly by the network's scores. The defender's are the better, or most walks would be easy.
    // But some must be, or a network that knows nothing would never see a win.
    void open() {
        Board& board = worker_.board();
        board.set({});
        const bool is_easy = dice_.below(4) == 0;
        const std::size_t attackers = (is_easy ? 2 : 0) + 1 + dice_.below(1 + dice_.below(5));
        const std::size_t defenders = attackers - (dice_.below(4) == 0 ? 1 : 0);
        for (std::size_t i = 0; i < attackers + defenders && board.free().any(); ++i) {
            const int side = i % 2 == 1 && i / 2 < defenders ? 1 : 0;
            if (board.winning_cells(side).any()) return;
            const float sharpness = dice_.below(i == 0 ? 4 : 10) == 0 ? 0.1F : side == 0 ? 1.0F : 2.0F;
            board.place(side, is_easy && side == 0 ? by_lines(board.free())
                                                   : by_score(side == 0, board.free(), is_easy ? 0.1F : sharpness));
        }
    }

    Move draw(const Shares& shares, const Cells& cells) {
        float total = 0;
        cells.for_each([&](int cell) { total += shares[cell]; });
        float rest = total * dice_.fraction();
        Move chosen = cells.first();
        cells.for_each([&](int cell) {
            if (rest >= 0) chosen = cell;
            rest -= shares[cell];
        });
        return chosen;
    }

    Shares shares_by_score(bool attacker_moves, const Cells& cells, float sharpness) {
        const typename Worker::Scores scores = worker_.scores_of(attacker_moves, cells);
        int top = std::numeric_limits<int>::min();
        cells.for_each([&](int cell) { top = std::max(top, scores[cell]); });
        Shares shares{};
        cells.for_each(
            [&](int cell) { shares[cell] = power_of_two(sharpness * static_cast<float>(scores[cell] - top) / 64); });
        return shares;
    }

    Move by_score(bool attacker_moves, const Cells& cells, float sharpness) {
        return draw(shares_by_score(attacker_moves, cells, sharpness), cells);
    }

    // By chance, and mostly on the attacker's fullest lines.
    Move by_lines(const Cells& cells) {
        const Board& board = worker_.board();
        Shares shares{};
        cells.for_each([&](int cell) {
            shares[cell] = 1;
            board.for_each_pattern(cell, [&](std::uint8_t attackers, std::uint8_t /*defenders*/) {
                const int lacking = detail::fewest_lacking(attackers);
                shares[cell] += static_cast<float>(1 << 5 * (detail::most_lacking - lacking));
            });
        });
        return draw(shares, cells);
    }

    // Searches the position and adds its sample. Returns the move to play, if the walk goes on.
    std::optional<Move> study(bool attacker_moves, std::vector<CellSample>& samples) {
        Board& board = worker_.board();
        Cells moves = board.free();
        if (typename Board::Sequence sequence;
            !attacker_moves && board.find_sequence({}, Worker::sequence_steps, sequence))
            moves &= sequence.zones.levels[0];
        if (!moves.any()) return std::nullopt;

        const Shares shares = shares_by_score(attacker_moves, moves, 1);
        Cells untried = moves;
        const std::vector<Tried> tried = try_moves(attacker_moves, shares, untried);
        const auto extremes = std::ranges::minmax(tried, {}, &Tried::log_cost);
        const Tried best = attacker_moves ? extremes.min : extremes.max;
        Shares targets{};
        float total = 0;
        float tried_share = 0;
        for (const Tried& one : tried) {
            total += targets[one.move] = power_of_two((attacker_moves ? -1.5F : 1) * (one.log_cost - best.log_cost));
            tried_share += shares[one.move];
        }
        float log_cost = best.log_cost;
        if (!attacker_moves) {
            // The other replies are taken to cost what their scores say, in proportion.
            const float factor = total / tried_share;
            const float most = 2 * targets[extremes.min.move];
            untried.for_each([&](int cell) { total += targets[cell] = std::min(factor * shares[cell], most); });
            log_cost += bits_of(total);
        }
        CellSample& sample = samples.emplace_back(sample_of(board, attacker_moves));
        CellSample::CostTarget target{std::min(log_cost, top_log), log_cost < top_log - 2 ? 1.0F : 0.25F};
        target.moves.reserve(moves.count());
        moves.for_each([&](int cell) { target.moves.push_back({sample.place_of(cell), targets[cell] /= total}); });
        sample.target = std::move(target);

        const std::size_t roll = dice_.below(100);
        expected_.emplace_back();
        if (!attacker_moves && roll < 2) return pass_move;
        if (roll < 10) return by_score(attacker_moves, moves, 0.6F);
        const Move move = roll < (attacker_moves ? 80 : 60) ? best.move : draw(targets, moves);
        // A poor attack tells nothing of the position's cost, and an easy move is known already.
        const auto played = std::ranges::find(tried, move, &Tried::move);
        if (played != tried.end() && played->log_cost >= 5 && played->log_cost < best.log_cost + 1)
            expected_.back() = played->log_cost;
        return move;
    }

    // The best by their scores, and then three by chance, get a glance. The most promising of them then get a search
    // each, so that they compare fairly.
    std::vector<Tried> try_moves(bool attacker_moves, const Shares& shares, Cells& untried) {
        std::vector<Tried> tried;
        for (int left = moves_glanced; left > 0 && untried.any(); --left) {
            Move move = untried.first();
            untried.for_each([&](int cell) { move = shares[cell] > shares[move] ? cell : move; });
            if (left <= 3) move = left == 1 ? by_lines(untried) : draw(flattened(shares), untried);
            untried &= ~Cells::of(move);
            tried.push_back({move, log_cost_after(attacker_moves, move, nodes_per_glance)});
        }
        const float sign = attacker_moves ? 1 : -1;
        const auto rank_of = [&](const Tried& one) {
            return sign * one.log_cost - bits_of(shares[one.move] * (1 << 30)) / 2;
        };
        std::ranges::stable_sort(tried, {}, rank_of);
        const std::span<Tried> searched = std::span(tried).first(std::min(moves_searched, tried.size()));
        float best = top_log;
        for (Tried& one : searched) {
            one.log_cost = log_cost_after(attacker_moves, one.move, nodes_per_search);
            best = std::min(best, sign * one.log_cost);
        }
        for (Tried& one : std::span(tried).subspan(searched.size()))
            one.log_cost = sign * std::max(sign * one.log_cost, best + 0.5F);
        return tried;
    }

    static Shares flattened(Shares shares) {
        for (float& share : shares) share = std::sqrt(share);
        return shares;
    }

    float log_cost_after(bool attacker_moves, Move move, std::uint64_t nodes) {
        Budget budget;
        Meter meter(budget);
        const Finding<Cells> found = worker_.after(attacker_moves, move, [&](const auto* /*symmetry*/) {
            return worker_.search_root(!attacker_moves, meter, nodes);
        });
        return std::min(
            bits_of(found.is_won() ? cost_of(found.log_size) : found.cost + static_cast<float>(found.work) / 2),
            top_log);
    }

    ZoneTable<Cells> table_;
    Worker worker_;
    Dice& dice_;
    // For each sample of a walk: the logarithm of the cost after its move, if that move tells of its own cost.
    std::vector<std::optional<float>> expected_;
};

}  // namespace zermelo::solvers
