#pragma once

#include <map>

#include "zones/cell_learner.hpp"
#include "zones/zone_worker.hpp"

namespace zermelo::solvers {

// Makes samples by walking down proofs. From a random opening, each position gets a short search, whose cost and
// moves are its targets. Then the attacker mostly plays its cheapest move, and the defender its dearest reply.
template <class Board>
class CellSelfPlay {
public:
    using Cells = typename Board::Cells;

    // `network` must outlive it.
    CellSelfPlay(Board board, const CellNetwork& network, Dice& dice)
        : table_(table_bytes, false), worker_(std::move(board), table_, network, false), dice_(dice) {}

    std::vector<CellSample> play(std::size_t count) {
        std::vector<CellSample> samples;
        // On some boards every game is over at once.
        for (std::size_t walks = 0; samples.size() < count; ++walks) {
            if (samples.empty() && walks > count) throw Error("this game's positions are too easy to learn from.");
            walk(samples);
        }
        return samples;
    }

private:
    using Worker = ZoneWorker<Board>;
    using Shares = std::array<float, Board::capacity>;

    static constexpr std::size_t table_bytes = std::size_t{8} << 20;
    static constexpr float top_log = 30;
    // For a sample, so many moves each get a search of so many nodes.
    static constexpr int moves_tried = 6;
    static constexpr std::uint64_t nodes_per_move = 16;

    struct Tried {
        Move move;
        float log_cost;
    };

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
            hard_in_a_row = samples.back().log_cost > top_log - 4 ? hard_in_a_row + 1 : 0;
            // Easy positions are many, and soon learned.
            if ((hard_in_a_row > 2 || samples.back().log_cost < 8) && dice_.below(3) == 0) return;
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
            const float sharpness = i == 0 || dice_.below(10) == 0 ? 0.1F : side == 0 ? 1.0F : 2.0F;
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
        std::array<std::int32_t, Board::capacity> scores{};
        worker_.forecast(attacker_moves, scores.data());
        int top = std::numeric_limits<int>::min();
        cells.for_each([&](int cell) { top = std::max(top, scores[cell]); });
        Shares shares{};
        cells.for_each([&](int cell) {
            shares[cell] = static_cast<float>(
                cost_of(30 * 64 + static_cast<int>(sharpness * static_cast<float>(scores[cell] - top))));
        });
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
            for (const std::uint32_t tally : board.tallies_of(cell)) {
                const int lacking = detail::fewest_lacking(board.patterns_of(tally)[0]);
                shares[cell] += static_cast<float>(1 << 5 * (detail::most_lacking - lacking));
            }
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
        const Tried cheapest = extremes.min;
        const Tried dearest = extremes.max;
        float log_cost = attacker_moves ? cheapest.log_cost : dearest.log_cost;
        Shares targets{};
        float total = 0;
        float tried_share = 0;
        for (const Tried& one : tried) {
            const float lag =
                attacker_moves ? 1.5F * (one.log_cost - cheapest.log_cost) : dearest.log_cost - one.log_cost;
            total += targets[one.move] = static_cast<float>(cost_of(static_cast<int>(64 * (30 - lag)))) / (1 << 30);
            tried_share += shares[one.move];
        }
        if (!attacker_moves) {
            // The other replies are taken to cost what their scores say, in proportion.
            const float factor = total / tried_share;
            untried.for_each([&](int cell) {
                total += targets[cell] = std::min(factor * shares[cell], 2 * targets[cheapest.move]);
            });
            log_cost += static_cast<float>(log_of(static_cast<std::uint64_t>(total * 65536)) - 16 * 64) / 64;
        }
        for (float& target : targets) target /= total;
        samples.push_back(sample_of(attacker_moves, moves, targets));
        samples.back().log_cost = std::min(log_cost, top_log);
        samples.back().policy_weight = log_cost < top_log - 2 ? 1.0F : 0.25F;

        const std::size_t roll = dice_.below(100);
        if (!attacker_moves && roll < 3) return pass_move;
        if (roll < (attacker_moves ? 24 : 12)) return by_score(attacker_moves, moves, 0.6F);
        return !attacker_moves && roll < 75 ? dearest.move : draw(targets, moves);
    }

    // The best by their scores, and then two by chance. Each gets a search of its own, so that they compare fairly.
    std::vector<Tried> try_moves(bool attacker_moves, const Shares& shares, Cells& untried) {
        std::vector<Tried> tried;
        for (int left = moves_tried; left > 0 && untried.any(); --left) {
            Move move = untried.first();
            untried.for_each([&](int cell) { move = shares[cell] > shares[move] ? cell : move; });
            if (left <= 2) move = left == 1 ? by_lines(untried) : by_score(attacker_moves, untried, 0.6F);
            untried &= ~Cells::of(move);
            tried.push_back({move, log_cost_after(attacker_moves, move)});
        }
        return tried;
    }

    float log_cost_after(bool attacker_moves, Move move) {
        Budget budget;
        Meter meter(budget);
        const Finding<Cells> found = worker_.after(attacker_moves, move, [&](const auto* /*symmetry*/) {
            return worker_.search_root(!attacker_moves, meter, nodes_per_move);
        });
        const int log = found.is_won() ? found.log_size : log_of(std::uint64_t{found.cost} + found.work / 2);
        return std::min(static_cast<float>(log) / 64, top_log);
    }

    CellSample sample_of(bool attacker_moves, const Cells& moves, const Shares& targets) {
        const Board& board = worker_.board();
        std::map<std::string, CellSample::Group> groups;
        board.free().for_each([&](int cell) {
            std::string rows;
            for (const std::uint32_t tally : board.tallies_of(cell)) {
                const auto [attackers, defenders] = board.patterns_of(tally);
                rows += {static_cast<char>(attackers), static_cast<char>(detail::line_patterns + defenders)};
            }
            std::ranges::sort(rows);
            CellSample::Group& group = groups[rows.substr(0, 255)];
            ++group.cells;
            if (moves.has(cell)) ++group.moves;
            group.share += targets[cell];
        });
        CellSample sample{.rows = {}, .groups = {}, .attacker_moves = attacker_moves};
        for (auto& [rows, group] : groups) {
            group.rows = static_cast<std::uint8_t>(rows.size());
            sample.rows.insert(sample.rows.end(), rows.begin(), rows.end());
            sample.groups.push_back(group);
        }
        return sample;
    }

    ZoneTable<Cells> table_;
    Worker worker_;
    Dice& dice_;
};

}  // namespace zermelo::solvers
