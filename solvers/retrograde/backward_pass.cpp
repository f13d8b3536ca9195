// A position whose moves all leave the layer gets its value at once. The others are solved together, ply by ply. Each
// starts with the value of its best move out of the layer, and with a count of its open moves, which stay in it. When a
// position is known to be won or lost in d plies, each parent in the layer learns of that. If the move is good for the
// parent's mover, that wins in d + 1 plies, unless it wins sooner. If it is bad, one move fewer is open, and the parent
// is lost when none is left. Whatever is still open in the end is drawn, as its mover can keep play going for ever.

#include <fmt/format.h>

#include "retrograde/classes.hpp"
#include "retrograde/passes.hpp"

namespace zermelo::solvers {
namespace {

using tablebase::Code;
using tablebase::is_win;
using tablebase::loss_in;
using tablebase::plies_of;
using tablebase::win_in;

// A score orders the values for the side to move.
constexpr int won_score = 1 << 14;
constexpr int no_score = -won_score - 1;

constexpr auto scores = [] {
    std::array<std::int16_t, loss_in(detail::max_plies) + 1> table{};
    for (int plies = 0; plies <= detail::max_plies; ++plies) {
        table[win_in(plies)] = static_cast<std::int16_t>(won_score - plies);
        table[loss_in(plies)] = static_cast<std::int16_t>(plies - won_score);
    }
    return table;
}();

[[noreturn, gnu::cold]] void refuse_long_win() {
    throw Error(fmt::format("a win takes more than {} plies, the most that Zermelo follows.", detail::max_plies));
}

// Of a position whose best child has this score, for the position's own mover. Without a child it is lost at once.
Code code_before(int score) {
    const int plies = won_score - std::abs(score) + 1;
    if (score != 0 && plies > detail::max_plies) refuse_long_win();
    return score == 0 ? 0 : score > 0 ? win_in(plies) : loss_in(plies);
}

// Of a node with only those of its children that are in the next layer.
Code code_by_exits(const detail::RankedNode& node, const Layer& next) {
    if (node.outcome)
        return node.outcome == Outcome::draw ? 0 : node.outcome == win_for(node.mover) ? win_in(0) : loss_in(0);
    int best = no_score;
    for (const detail::RankedChild child : node.children) {
        const int score = scores[next.codes()[next.slot_of(child.rank())]];
        best = std::max(best, child.keeps_turn() ? score : -score);
    }
    return code_before(best);
}

// The moves within one layer, backwards: a linked list of parents for each position.
class InnerMoves {
public:
    static constexpr std::size_t bytes_per_position = 20;  // with its place in a queue
    static constexpr std::size_t bytes_per_move = 8;

    InnerMoves(Workers& workers, const LayerCensus& census)
        : workers_(workers),
          reservation_(workers),
          most_links_(std::min({census.inner_moves + (workers.count() + 1) * batch_links,
                                workers.memory() / bytes_per_move, std::size_t{1} << 32})),
          node_memory_(reservation_.add(census.classes * bytes_per_position)),
          link_memory_(most_links_ * sizeof(Link)),
          nodes_(reinterpret_cast<Node*>(node_memory_.data())),
          heads_(reinterpret_cast<std::uint32_t*>(nodes_ + census.classes)),
          links_(reinterpret_cast<Link*>(link_memory_.data())),
          threads_(workers.count()) {
        if (census.classes >> 31 != 0) workers.run_out_of_memory();
    }

    void add(const Worker& worker, const Layer& layer, const Layer& next, std::uint64_t slot, detail::RankedNode node) {
        Thread& own = threads_[worker.number];
        const std::span<const detail::RankedChild> inner = own.split(node.children);
        own.found.resize(inner.size());
        for (std::size_t i = 0; i < inner.size(); ++i) {
            own.found[i] = {static_cast<std::uint32_t>(layer.slot_of(inner[i].rank())), inner[i].keeps_turn()};
            __builtin_prefetch(&heads_[own.found[i].at], 1);
        }
        const Code code = code_by_exits(node, next);
        for (const Found child : own.found) {
            if (own.next_link % batch_links == 0) own.next_link = take_links();
            const std::uint32_t link = own.next_link++;
            links_[link] = {static_cast<std::uint32_t>(2 * slot + (child.flag ? 1 : 0)), exchange_head(child.at, link)};
        }
        nodes_[slot] = {static_cast<std::uint32_t>(own.found.size()), code,
                        static_cast<std::uint16_t>(2 * node.members + index(node.mover))};
        if (is_win(code) || (code != 0 && own.found.empty())) own.enqueue(static_cast<std::uint32_t>(slot), code);
    }

    void propagate() {
        constexpr std::size_t batch = 512;
        for (int plies = 0; plies <= detail::max_plies; ++plies) {
            std::vector<std::vector<std::uint32_t>> queues;
            std::vector<std::span<const std::uint32_t>> batches;
            for (Thread& thread : threads_) {
                const std::span queue(queues.emplace_back(std::move(thread.queues[plies])));
                for (std::size_t first = 0; first < queue.size(); first += batch)
                    batches.push_back(queue.subspan(first, std::min(batch, queue.size() - first)));
            }
            if (batches.empty()) continue;
            workers_.for_each(batches.size(), [&](std::size_t item, const Worker& worker) {
                tell_parents(threads_[worker.number], batches[item], plies);
            });
        }
    }

    Code final_code(std::uint64_t slot, tablebase::Tally& tally) const {
        const Node node = nodes_[slot];
        const Code code = is_win(node.code) || node.open == 0 ? node.code : 0;
        tally.add(tablebase::value_of(code, static_cast<Player>(node.members_and_mover % 2)),
                  node.members_and_mover / 2);
        return code;
    }

private:
    static constexpr std::uint32_t batch_links = 4096;

    struct Node {
        std::uint32_t open;  // it is counted down only while the position may be lost
        Code code;           // by the moves that are known
        std::uint16_t members_and_mover;
    };

    struct Link {
        std::uint32_t parent;  // twice its slot, plus 1 if the move keeps the turn
        std::uint32_t next;    // or 0
    };

    struct Found {
        std::uint32_t at;
        bool flag;
    };

    struct alignas(64) Thread {
        std::uint32_t next_link = 0;
        std::vector<Found> found, parents;
        std::vector<std::vector<std::uint32_t>> queues{detail::max_plies + 1};  // of slots, by their plies
        std::vector<detail::RankedChild> inner, exits;

        // Leaves the children in the next layer, and returns the others. No branch could predict which is which.
        std::span<const detail::RankedChild> split(std::span<const detail::RankedChild>& children) {
            inner.resize(std::max(inner.size(), children.size()));
            exits.resize(inner.size());
            std::size_t left = 0;
            for (std::size_t i = 0; i < children.size(); ++i) {
                inner[i - left] = exits[left] = children[i];
                left += children[i].is_in_next_layer() ? 1 : 0;
            }
            return std::span(inner).first(std::exchange(children, std::span(exits).first(left)).size() - left);
        }

        void enqueue(std::uint32_t slot, Code code) {
            if (plies_of(code) > detail::max_plies) refuse_long_win();
            queues[plies_of(code)].push_back(slot);
        }
    };

    // One thread saves time without atomic instructions.
    std::uint32_t exchange_head(std::uint32_t slot, std::uint32_t link) {
        return is_shared_ ? std::atomic_ref(heads_[slot]).exchange(link, std::memory_order_relaxed)
                          : std::exchange(heads_[slot], link);
    }
    std::uint32_t count_down(std::uint32_t& open) const {
        return is_shared_ ? std::atomic_ref(open).fetch_sub(1, std::memory_order_relaxed) - 1 : --open;
    }

    std::uint32_t take_links() {
        reservation_.add(batch_links * sizeof(Link));
        const std::size_t first = taken_links_ += batch_links;
        if (first + batch_links > most_links_) workers_.run_out_of_memory();
        return static_cast<std::uint32_t>(first);
    }

    // All lists advance together, so that their cache misses overlap.
    void tell_parents(Thread& own, std::span<const std::uint32_t> slots, int plies) {
        own.found.clear();
        for (const std::uint32_t slot : slots) {
            // A position is queued again if it turns out to win sooner.
            const Code code = std::atomic_ref(nodes_[slot].code).load(std::memory_order_relaxed);
            if (plies_of(code) == plies && heads_[slot] != 0) own.found.push_back({heads_[slot], is_win(code)});
        }
        while (!own.found.empty()) {
            own.parents.resize(own.found.size());
            std::size_t kept = 0;
            for (std::size_t i = 0; i < own.parents.size(); ++i) {
                const Found cursor = own.found[i];
                const Link link = links_[cursor.at];
                __builtin_prefetch(&nodes_[link.parent / 2], 1);
                __builtin_prefetch(&links_[link.next]);
                own.parents[i] = {link.parent / 2, cursor.flag == (link.parent % 2 != 0)};
                own.found[kept] = {link.next, cursor.flag};
                kept += link.next != 0 ? 1 : 0;
            }
            own.found.resize(kept);
            for (const Found parent : own.parents) tell(own, parent.at, parent.flag, plies + 1);
        }
    }

    void tell(Thread& own, std::uint32_t slot, bool is_good, int plies) {
        const std::atomic_ref shared(nodes_[slot].code);
        const Code code = shared.load(std::memory_order_relaxed);
        if (is_good) {
            // Other threads can only write the same.
            if (is_win(code) && code <= win_in(plies)) return;
            if (shared.exchange(win_in(plies), std::memory_order_relaxed) != win_in(plies))
                own.enqueue(slot, win_in(plies));
        } else if (code != 0 && !is_win(code) && count_down(nodes_[slot].open) == 0) {
            const Code lost = std::max(code, loss_in(plies));
            shared.store(lost, std::memory_order_relaxed);
            own.enqueue(slot, lost);
        }
    }

    Workers& workers_;
    bool is_shared_ = workers_.count() > 1;
    Reservation reservation_;
    std::size_t most_links_;
    detail::MappedMemory node_memory_;
    detail::MappedMemory link_memory_;
    Node* nodes_;
    std::uint32_t* heads_;  // the first link of each position's list, or 0
    Link* links_;           // the first batch is unused
    std::atomic<std::size_t> taken_links_ = 0;
    std::vector<Thread> threads_;
};

}  // namespace

std::size_t memory_for_inner_moves(const LayerCensus& census) {
    return census.classes * InnerMoves::bytes_per_position + census.inner_moves * InnerMoves::bytes_per_move;
}

tablebase::Tally solve_block(const Worker& worker, tablebase::Block& block, const Layer& next) {
    tablebase::Tally tally;
    for (std::size_t i = 0; i < block.keys.size(); ++i) {
        const detail::RankedNode node = worker.expand(Classes::rank_in(block.keys[i]), detail::Needed::best);
        block.codes[i] = code_by_exits(node, next);
        tally.add(tablebase::value_of(block.codes[i], node.mover), node.members);
    }
    return tally;
}

tablebase::Tally solve_layer(Workers& workers, Layer& layer, const Layer& next, const LayerCensus& census) {
    layer.add_codes();
    Code* const codes = layer.codes();
    tablebase::Tally total;
    std::mutex mutex;
    const auto for_each_position = [&](const auto& work) {
        workers.for_each(layer.spans().size(), [&](std::size_t item, const Worker& worker) {
            tablebase::Tally tally;
            layer.for_each_rank(layer.spans()[item],
                                [&](std::uint64_t rank, std::uint64_t slot) { work(worker, rank, slot, tally); });
            const std::scoped_lock lock(mutex);
            total.add(tally);
        });
    };
    InnerMoves inner(workers, census);
    for_each_position([&](const Worker& worker, std::uint64_t rank, std::uint64_t slot, tablebase::Tally& /*tally*/) {
        inner.add(worker, layer, next, slot, worker.expand({layer.number(), rank}, detail::Needed::best));
    });
    inner.propagate();
    for_each_position([&](const Worker& /*worker*/, std::uint64_t /*rank*/, std::uint64_t slot,
                          tablebase::Tally& tally) { codes[slot] = inner.final_code(slot, tally); });
    return total;
}

}  // namespace zermelo::solvers
