#pragma once

#include <algorithm>
#include <atomic>
#include <cassert>

#include "search/selection.hpp"
#include "search/table_search.hpp"

namespace zermelo::solvers {

// Alpha-beta with a null window. A node's value is only yes or no, so the search tries the moves depth first, and the
// first one that succeeds cuts off the rest. The transposition table saves searching a position twice.
//
// Threads follow the rule "young brothers wait" (Feldmann 1993): a node's other moves are offered to them only after
// the first has failed, and a cut-off cancels them.
template <class Space>
class AlphaBeta final : public TableSearch<Space> {
public:
    AlphaBeta(const Game& game, Space space, const SearchOptions& options)
        : TableSearch<Space>(game, space, options, options.memory) {}

private:
    using State = typename Space::State;
    using Child = typename Expander<Space>::Child;
    using Children = typename Expander<Space>::Children;

    // A node whose remaining children are shared among threads.
    struct Split {
        const Split* parent;
        std::vector<Child*> queue;
        std::atomic<std::size_t> next = 0;
        std::atomic<std::uint64_t> work = 0;
        std::atomic<bool> is_cut_off = false;
    };

    class Worker {
    public:
        Worker(AlphaBeta& owner, Expander<Space>& expander, Budget& budget, const Split* split)
            : owner_(owner),
              expander_(expander),
              budget_(budget),
              meter_(budget),
              split_(split),
              looks_up_(owner.options().uses(transposition_cutoffs)) {}

        std::vector<RootMove> search_root(const State& root, Question question, const SearchPath& path) {
            if (!meter_.spend()) return {};
            Children& children = expander_.expand(root, question, 0, looks_up_);
            owner_.report_moves(
                std::ranges::count_if(children, [](const Child& child) { return !child.numbers.solved(); }));
            search_children(root, question, children, path);
            return root_moves(children);
        }

    private:
        // Solves `node`, a child of `parent`, unless the search is stopped or cancelled first.
        void search(Child& node, const State& parent, Question question, const SearchPath& path) {
            owner_.table_.find(address_of(node), question, node.numbers);
            if (!node.numbers.solved()) {
                const std::uint64_t before = work();
                if (is_cancelled() || !meter_.spend()) return;
                if (owner_.options().threads > 1) owner_.table_.template prefetch<true>(node.hash);
                const State state = owner_.space_.play(parent, node.move);
                // Under a ply limit a position comes back only as another question, so a cycle does no harm.
                if (question.plies == Question::unlimited) owner_.watch_for_cycle(state, path);
                Children& children = expander_.expand(state, question, path.depth(), looks_up_, node.numbers);
                if (question.is_scored)
                    try_first(owner_.table_.hint(address_of(node), question.attacker), state, question, children);
                const NodeResult result = search_children(state, question, children, path);
                if (!result.numbers.solved()) {
                    assert(is_cancelled() || budget_.stopped() != Stop::none);
                    // So that a checkpoint finds the way to what is solved below.
                    if (budget_.stopped() != Stop::none)
                        owner_.table_.store(address_of(node), question, node.numbers, work() - before);
                    return;
                }
                node.numbers = result.numbers;
                owner_.table_.store(address_of(node), question, node.numbers, work() - before, result.settling_move);
            }
            if (path.depth() == 1) owner_.report_move_settled();
        }

        // The move that reached one margin is the likeliest to reach the next.
        void try_first(std::optional<Move> hint, const State& state, Question question, Children& children) const {
            const auto hinted = std::ranges::find(children, hint, &Child::move);
            if (hinted == children.end() || hinted->numbers.solved()) return;
            (owner_.is_attacking(state, question) ? hinted->numbers.proof : hinted->numbers.disproof) = 1;
            std::rotate(children.begin(), hinted, hinted + 1);
        }

        // The order of moves is that of their initial proof numbers.
        NodeResult search_children(const State& state, Question question, Children& children, const SearchPath& path) {
            const SearchOptions& options = owner_.options();
            const bool attacking = owner_.is_attacking(state, question);
            const std::uint64_t before = work();
            while (true) {
                owner_.trace_visit(path, question, children);
                const Selection selection = select(children, attacking, until_solved);
                if (selection.numbers().solved()) return selection.result(children);
                Child& best = children[selection.most_proving()];
                if (options.threads > 1 && work() - before > options.grain && !is_set_to_succeed(best, attacking) &&
                    share(state, question, children, path)) {
                    return select(children, attacking, until_solved).result(children);
                }
                search(best, state, question.next(), path.then(best.move, best.hash));
                if (!best.numbers.solved()) return selection.result(children);
            }
        }

        // If so, work on its siblings would be wasted. Only a network's numbers can tell.
        bool is_set_to_succeed(const Child& child, bool attacking) const {
            const ProofNumbers numbers = child.numbers.seen_by(attacking);
            return owner_.options().network && numbers.proof < numbers.disproof;
        }

        // Searches the open children in parallel. False, with nothing done, if there are too few to share.
        bool share(const State& state, Question question, Children& children, const SearchPath& path) {
            const bool attacking = owner_.is_attacking(state, question);
            Split split{split_, {}};
            for (Child& child : children) {
                if (!child.numbers.solved()) split.queue.push_back(&child);
            }
            const int helpers = std::min(owner_.options().threads, static_cast<int>(split.queue.size())) - 1;
            if (helpers == 0) return false;
            std::ranges::stable_sort(split.queue, {},
                                     [&](const Child* child) { return child->numbers.seen_by(attacking).proof; });

            owner_.options().pool->share(helpers, [&] {
                if (split.next >= split.queue.size() || split.is_cut_off) return;
                Expander<Space> expander = owner_.make_expander();
                Worker worker(owner_, expander, budget_, &split);
                for (std::size_t i = split.next++; i < split.queue.size(); i = split.next++) {
                    Child& child = *split.queue[i];
                    worker.search(child, state, question.next(), path.then(child.move, child.hash));
                    if (child.numbers.verdict() == verdict_of(attacking)) split.is_cut_off = true;
                    if (child.numbers.verdict() != verdict_of(!attacking)) break;
                }
                split.work += worker.work();
            });
            shared_work_ += split.work;
            return true;
        }

        bool is_cancelled() const {
            for (const Split* split = split_; split != nullptr; split = split->parent) {
                if (split->is_cut_off.load(std::memory_order_relaxed)) return true;
            }
            return false;
        }

        std::uint64_t work() const { return meter_.spent() + shared_work_; }

        AlphaBeta& owner_;
        Expander<Space>& expander_;
        Budget& budget_;
        Meter meter_;
        const Split* split_;  // the nearest above this worker
        bool looks_up_;
        std::uint64_t shared_work_ = 0;
    };

    std::vector<RootMove> search_root(const Position& position, Question question, Budget& budget) override {
        const SearchPath path = this->root_path(position, question);
        return Worker(*this, this->expander_, budget, nullptr).search_root(Space::state_of(position), question, path);
    }
};

}  // namespace zermelo::solvers
