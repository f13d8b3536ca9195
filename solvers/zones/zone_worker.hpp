#pragma once

#include "search/budget.hpp"
#include "zones/cell_network.hpp"
#include "zones/zone_moves.hpp"

namespace zermelo::solvers {

// One thread of a depth-first proof-number search that seeks only a win, in any number of plies.
//
// A position has one number, its cost, which a network forecasts. The search stays below a child until its price
// reaches a threshold. A proof comes with its relevance zones, which cover most of the replies beside it. Those that
// remain are first tried as in the *twin*, which is the same position without that reply (Kawano 1996).
template <class Board>
class ZoneWorker {
public:
    using Cells = typename Board::Cells;
    using Zones = typename Board::Zones;
    using Stones = std::array<Cells, 2>;
    using Scores = std::array<std::int32_t, Board::capacity>;
    using Found = Finding<Cells>;
    using Table = ZoneTable<Cells>;

    static constexpr int sequence_steps = 16;

    // The table and the network must outlive it.
    ZoneWorker(Board board, Table& table, const CellNetwork& network, bool is_shared)
        : board_(std::move(board)), table_(table), forecaster_(network), is_shared_(is_shared) {}

    Board& board() { return board_; }

    // Searches the board's position until it is settled, or `meter` has paid for `nodes`, or `is_over` is set.
    Found search_root(bool attacker_moves, Meter& meter, std::uint64_t nodes,
                      const std::atomic<bool>* is_over = nullptr) {
        meter_ = &meter;
        last_node_ = meter.spent() + std::min(nodes, without_end - meter.spent());
        is_over_ = is_over;
        is_stopped_ = false;
        ZoneChild root;
        Found found;
        if (table_.find(table_.key_of(board_.stones(), attacker_moves), found)) root = {0, found.cost, 0, found.work};
        return root.cost == 0 ? found : search(attacker_moves, root, {hopeless});
    }

    // Scores each cell as a move, and returns the logarithm of the cost.
    int forecast(bool attacker_moves, std::int32_t* scores) {
        return forecaster_.forecast(board_, attacker_moves, scores);
    }

    // What the table knows of the position after a move.
    bool look_up(bool attacker_moves, Move move, Found& found) const {
        Stones stones = board_.stones();
        if (move != pass_move) stones[side_of(attacker_moves)].add(move);
        const auto* symmetry = board_.to_representative(stones, board_.stone_count() + (move != pass_move ? 1 : 0));
        if (symmetry != nullptr) stones = mapped(stones, *symmetry);
        if (!table_.find(table_.key_of(stones, !attacker_moves), found)) return false;
        if (symmetry != nullptr && found.is_won()) map_back(found.zones, *symmetry);
        return true;
    }

    // Calls `visit` while the board has the image that stands for its position, with the symmetry to it, or null. The
    // zones in its result are then mapped back.
    auto represented(auto visit) {
        const auto* symmetry = board_.to_representative(board_.stones(), board_.stone_count());
        if (symmetry == nullptr) return visit(symmetry);
        const Stones stones = board_.stones();
        board_.set(mapped(stones, *symmetry));
        auto result = visit(symmetry);
        board_.set(stones);
        map_back(result.zones, *symmetry);
        return result;
    }

    // The same for the position after a move.
    auto after(bool attacker_moves, Move move, auto visit) {
        if (move != pass_move) board_.place(side_of(attacker_moves), move);
        auto result = represented(visit);
        if (move != pass_move) board_.lift(side_of(attacker_moves), move);
        return result;
    }

private:
    struct Window {
        Cost threshold;           // the search returns once the price has reached this
        Cost floor = 0;           // and also if a new position's forecast is below this
        Cells twin = {};          // the defender's stones that the twin lacks, if there is one
        std::uint64_t start = 0;  // the meter, less the position's work
    };

    // Logarithms of factors. A move is kept until its price is this much above the next best's (Pawlewicz and Lew
    // 2007).
    static constexpr int patience = 96;
    // A reply's price may always rise by this, and a new one is put back if it is this much below the next dearest.
    static constexpr int least_rise = 16;
    static constexpr int reply_margin = 64;
    // Prices this high may have stopped rising, so they must not end a search.
    static constexpr Cost saturated = Cost{1} << 31;
    // In nodes: how long a child's search must take before its siblings are looked up again.
    static constexpr std::uint32_t refresh_period = 64;

    static int side_of(bool attacker_moves) { return attacker_moves ? 0 : 1; }
    static Stones mapped(const Stones& stones, const auto& symmetry) {
        return {stones[0].mapped(symmetry), stones[1].mapped(symmetry)};
    }

    static void map_back(Zones& zones, const auto& symmetry) {
        const Zones images = std::exchange(zones, {});
        for (int cell = 0; cell < std::ssize(symmetry); ++cell) {
            for (std::size_t i = 0; i < zones.levels.size(); ++i) {
                if (images.levels[i].has(symmetry[cell])) zones.levels[i].add(cell);
            }
        }
    }

    static Found open(Cost cost) { return {.cost = cost}; }
    static Found won(const Zones& zones, int log_size) { return {.cost = 0, .log_size = log_size, .zones = zones}; }

    // What the attacker's `move` makes of the position after it.
    static Found by_move(Found found, Move move) {
        if (!found.is_won()) return found;
        found.zones.add(Cells::of(move));
        found.move = move;
        found.log_size = log_of(std::uint64_t{cost_of(found.log_size)} + 1);
        return found;
    }

    // A forecast that is above the size of the twin's proof is taken most of the way down to it.
    static int like_twin(int log_cost, const Found& twin) {
        return std::min(log_cost, (log_cost + 3 * (twin.log_size + 32)) / 4);
    }

    Cost price_of(Cost cost, const Window& window) const {
        return ZoneChild::with_toll(cost, meter_->spent() - window.start);
    }

    bool may_expand() {
        is_stopped_ = is_stopped_ || meter_->spent() >= last_node_ ||
                      (is_over_ != nullptr && is_over_->load(std::memory_order_relaxed)) || !meter_->spend();
        return !is_stopped_;
    }

    Found search(bool attacker_moves, ZoneChild& node, Window window) {
        if (!may_expand()) return open(node.cost);
        const typename Table::Key key = table_.key_of(board_.stones(), attacker_moves);
        const bool is_new = node.work == 0;
        window.start = meter_->spent() - node.work;
        if (!is_new) window.floor = 0;
        if (window.threshold >= saturated) window.threshold = hopeless;
        if (is_shared_ && !is_new) table_.enter(key, node.cost, node.work);
        Found found = attacker_moves ? attack(is_new, window) : defend(is_new, window);
        found.work = plus(1, meter_->spent() - window.start);
        table_.leave(key, found);
        node.cost = found.cost;
        node.work = found.work;
        return found;
    }

    Found search_child(bool attacker_moves, ZoneChild& child, Window window) {
        return after(attacker_moves, child.move, [&](const auto* symmetry) {
            if (symmetry != nullptr) window.twin = {};
            return search(!attacker_moves, child, window);
        });
    }

    // Catches up with transpositions and with other threads, and returns whether it is won. An entry with less work
    // was evicted and begun again, and taking its cost could undo work for ever.
    bool refresh(bool attacker_moves, ZoneChild& child, Found& found) const {
        if (!look_up(attacker_moves, child.move, found)) return false;
        if (found.is_won() || found.cost == hopeless || found.work >= child.work) {
            child.cost = found.cost;
            child.work = found.work;
        }
        child.visitors = found.visitors;
        return found.is_won();
    }

    // Whether the twin is won: as it stands, or after the defender's `reply`.
    bool find_twin(bool attacker_moves, const Cells& twin, Move reply, Found& found) const {
        if (!twin.any()) return false;
        Stones stones{board_.stones()[0], board_.stones()[1] & ~twin};
        if (reply != pass_move) stones[1].add(reply);
        return table_.find_win(table_.key_of(stones, attacker_moves), found);
    }

    // A position with one move costs what the next does.
    Found follow(bool attacker_moves, Move move, const Window& window) {
        ZoneChild child{move};
        Found found;
        if (refresh(attacker_moves, child, found)) return found;
        return child.work != 0 && child.price() >= window.threshold ? open(child.cost)
                                                                    : search_child(attacker_moves, child, window);
    }

    // The attacker has no winning cell, since the defender blocks each at once.
    Found attack(bool is_new, const Window& window) {
        const Cells counters = board_.winning_cells(1);
        if (counters.has_several() || !board_.free().any()) return open(hopeless);
        if (typename Board::Sequence sequence; is_new && board_.find_sequence(counters, sequence_steps, sequence))
            return {.cost = 0, .move = sequence.moves[0], .zones = sequence.zones};
        if (counters.any()) return by_move(follow(true, counters.first(), window), counters.first());

        Scores scores;
        const int log_cost = forecast(true, scores.data());
        Attacks<Cells> attacks(board_.free(), scores.data(), log_cost);
        Cost first_cost = cost_of(log_cost);
        if (Found found; find_twin(true, window.twin, pass_move, found) && board_.free().has(found.move)) {
            first_cost = cost_of(like_twin(log_cost, found));
            ZoneChild& child = attacks.add_first(found.move, first_cost);
            if (refresh(true, child, found)) return by_move(found, child.move);
        }
        if (is_new && (first_cost >= window.threshold || first_cost < window.floor)) return open(first_cost);
        return search_attacks(attacks, window);
    }

    Found search_attacks(Attacks<Cells>& attacks, const Window& window) {
        for (Found found;;) {
            while (ZoneChild* child = attacks.take_up()) {
                if (refresh(true, *child, found)) return by_move(found, child->move);
            }
            const auto [best, second] = attacks.choose();
            const Cost cost = scaled(best->cost, best->penalty);
            const Cost price = price_of(cost, window);
            if (price >= window.threshold || is_stopped_) return open(cost);

            const Cost room = window.threshold == hopeless
                                  ? hopeless
                                  : plus(best->price(), scaled(window.threshold - price, -best->penalty));
            const Cost threshold =
                std::max(std::min(room, second >= saturated ? hopeless : scaled(second, patience - best->penalty)),
                         plus(best->price(), 1));
            const std::uint32_t before = best->work;
            found = search_child(true, *best, {threshold, 0, window.twin});
            if (found.is_won()) return by_move(found, best->move);
            if (best->work - before < refresh_period) continue;
            for (ZoneChild& child : attacks.children()) {
                if (refresh(true, child, found)) return by_move(found, child.move);
            }
        }
    }

    Found defend(bool is_new, const Window& window) {
        if (board_.winning_cells(1).any() || !board_.free().any()) return open(hopeless);
        if (const Cells threats = board_.winning_cells(0); threats.any()) {
            Found found = threats.has_several() ? won({}, 0) : follow(false, threats.first(), window);
            if (found.is_won()) found.zones |= board_.zones_of_threat(threats);
            return found;
        }
        if (is_new && board_.has_sequence(1, {}, sequence_steps)) return open(hopeless);

        Replies<Cells> replies(board_.free(), board_.has_defender_lines());
        if (typename Board::Sequence sequence; board_.find_sequence({}, sequence_steps, sequence)) {
            replies.take_proof(pass_move, sequence.zones, 0);
        } else {
            refresh_reply(replies, replies.pass());
        }
        // A stone never hurts the defender, so if a pass holds, every reply does.
        if (replies.pass().cost == hopeless) return open(hopeless);
        if (replies.are_refuted()) return won(replies.zones(), replies.log_size());

        Scores scores;
        int log_cost = forecast(false, scores.data());
        if (Found found; find_twin(false, window.twin, pass_move, found)) log_cost = like_twin(log_cost, found);
        if (is_new && cost_of(log_cost) >= window.threshold) return open(cost_of(log_cost));
        replies.share_out(scores.data(), log_cost);
        return search_replies(replies, window);
    }

    void refresh_reply(Replies<Cells>& replies, ZoneChild& child) const {
        if (Found found; replies.is_open(child) && refresh(false, child, found))
            replies.take_proof(child.move, found.zones, found.log_size);
    }

    Found search_replies(Replies<Cells>& replies, const Window& window) {
        for (Found found;;) {
            while (ZoneChild* child = replies.take_up()) refresh_reply(replies, *child);
            if (replies.are_refuted()) return won(replies.zones(), replies.log_size());
            const auto [best, second, cost] = replies.choose();
            const Cost price = price_of(cost, window);
            if (price >= window.threshold || is_stopped_) return open(cost);

            Window inner{window.threshold == hopeless ? hopeless : plus(best->price(), window.threshold - price), 0,
                         window.twin};
            inner.threshold = std::max(inner.threshold, scaled(best->price(), least_rise));
            if (best->move != pass_move) {
                inner.floor = scaled(second, -reply_margin);
                if (!find_twin(true, window.twin, best->move, found))
                    inner.twin = Cells::of(best->move).only_if(replies.pass().cost == 0);
            }
            const std::uint32_t before = best->work;
            found = search_child(false, *best, inner);
            if (found.is_won()) replies.take_proof(best->move, found.zones, found.log_size);
            if (best->work - before < refresh_period && best->visitors == 0) continue;
            refresh_reply(replies, replies.pass());
            for (ZoneChild& child : replies.children()) refresh_reply(replies, child);
        }
    }

    Board board_;
    Table& table_;
    CellForecaster<Board> forecaster_;
    bool is_shared_;
    Meter* meter_ = nullptr;
    std::uint64_t last_node_ = 0;
    const std::atomic<bool>* is_over_ = nullptr;
    bool is_stopped_ = false;
};

}  // namespace zermelo::solvers
