#pragma once

#include <cassert>
#include <limits>
#include <mutex>

#include "search/selection.hpp"
#include "search/table_search.hpp"

namespace zermelo::solvers {

// Depth-first proof-number search (Nagai 2002). Like pns, it works towards the most-proving leaf, but it keeps no
// graph: the numbers are in the transposition table. The search stays below a child until that child's numbers reach a
// threshold, which marks where a sibling becomes the better choice. Every thread searches from the root; they share the
// table, and steer apart by virtual proof numbers (Kaneko 2010).
//
// A full table cannot trap it. The numbers of the children along the path are held outside the table, and a child
// returns only when it has reached its threshold, so each return raises a number or ends the parent's search.
template <class Space>
class Dfpn final : public TableSearch<Space> {
public:
    Dfpn(const Game& game, Space space, const SearchOptions& options)
        : TableSearch<Space>(game, space, options, options.memory) {}

private:
    using State = typename Space::State;
    using Child = typename Expander<Space>::Child;
    using Children = typename Expander<Space>::Children;

    // How long it stays with a move, and what it charges for each one that it leaves. selection.hpp has the units.
    struct Patience {
        unsigned epsilon = 4;
        unsigned slack = 0;
        unsigned toll_per_move = 0;
    };

    static Patience patience_for(const SearchOptions& options) {
        Patience patience = options.guides ? Patience{8, 8, 8} : Patience{};
        if (!options.uses(epsilon)) patience.epsilon = patience.slack = 0;
        return patience;
    }

    // Higher than in pns, since a thread stays long in the child that it takes.
    static constexpr unsigned steering_odds = 3;
    // A network gives a lower number only to a proof of a few nodes, which is over before another thread could steer.
    static constexpr ProofNumbers::Number small_forecast = 64;
    // In nodes: how long a child's search must take before its siblings are looked up again, and how often a thread
    // checks that its path is still open.
    static constexpr std::uint64_t refresh_period = 32;
    static constexpr std::uint64_t path_check_period = 128;

    class Worker {
    public:
        // It gives up after `allowance` nodes.
        Worker(Dfpn& owner, Expander<Space>& expander, Budget& budget, std::uint64_t allowance)
            : owner_(owner),
              table_(owner.table_),
              expander_(expander),
              meter_(budget),
              allowance_(allowance),
              is_shared_(owner.options().threads > 1),
              least_visited_(owner.options().network ? small_forecast : 0),
              patience_(patience_for(owner.options())) {}

        void search_root(const State& root, Question question, const SearchPath& path) {
            if (owner_.is_answered_.load(std::memory_order_relaxed) || !meter_.spend()) return;
            Children& children = expander_.expand(root, question, 0);
            const ProofNumbers numbers = search_children(root, question, children, until_solved, path).numbers;
            assert(stack_.empty());
            const std::scoped_lock lock(owner_.answering_);
            if (owner_.is_answered_) return;
            owner_.is_answered_ = numbers.solved();
            owner_.root_moves_ = root_moves(children);
        }

    private:
        struct Step {
            Child* node;
            Question question;
        };

        // Searches below `node` until it is solved or one of its numbers reaches its threshold.
        void search(Child& node, const State& state, Question question, ProofNumbers threshold,
                    const SearchPath& path) {
            // Or else it would return at once, and its parent would choose it again for ever.
            assert(node.numbers.below(threshold));
            owner_.watch_for_cycle(state, path);
            const std::uint64_t before = meter_.spent();
            if (!may_expand()) return;
            stack_.push_back({&node, question});
            const bool is_visit = is_shared_ && std::min(node.numbers.proof, node.numbers.disproof) >= least_visited_;
            if (is_shared_) table_.prefetch<true>(node.hash);
            if (is_visit) table_.enter(address_of(node), question, node.numbers);

            Children& children = expander_.resume(node, state, question, path.depth());
            const NodeResult result = search_children(state, question, children, threshold, path);

            if (!node.numbers.solved()) node.numbers = result.numbers;
            if (!node.numbers.solved()) expander_.set_aside(node, state, question, path.depth());
            const auto finish = is_visit ? &Table::leave : &Table::store;
            (table_.*finish)(address_of(node), question, node.numbers, meter_.spent() - before, result.settling_move);
            assert(!node.numbers.below(threshold) || abandoned_from_ <= stack_.size());
            if (abandoned_from_ == stack_.size()) abandoned_from_ = nowhere;
            stack_.pop_back();
        }

        [[gnu::always_inline]] NodeResult search_children(const State& state, Question question, Children& children,
                                                          ProofNumbers threshold, const SearchPath& path) {
            const bool attacking = owner_.is_attacking(state, question);
            const Question next = question.next();
            while (true) {
                owner_.trace_visit(path, question, children);
                const Selection selection = select(children, attacking, threshold, steering_odds, toll_of(children));
                if (stack_.empty()) owner_.report_root(selection.numbers());
                if (!selection.is_below_threshold() || abandoned_from_ != nowhere) return selection.result(children);

                Child& best = children[selection.most_proving()];
                const std::uint64_t before = meter_.spent();
                search(best, owner_.space_.play(state, best.move), next,
                       selection.child_threshold(patience_.epsilon, patience_.slack), path.then(best.move, best.hash));
                if (meter_.spent() - before >= refresh_period || best.visitors != 0) refresh(children, next, attacking);
            }
        }

        // A side that has tried many moves, with none of them settled, is less likely to succeed than its best one
        // suggests. Otherwise an attacker's countless threats would always offer another that looks cheap.
        unsigned toll_of(const Children& children) const {
            if (patience_.toll_per_move == 0) return 0;
            const auto is_left_open = [](const Child& child) { return child.was_expanded && !child.numbers.solved(); };
            return patience_.toll_per_move * static_cast<unsigned>(std::max<std::ptrdiff_t>(
                                                 std::ranges::count_if(children, is_left_open) - 1, 0));
        }

        // Catches up with transpositions and with other threads. A child's proof number may not fall, unless to zero:
        // a smaller one may come from an entry that was evicted and begun again, and taking it could undo work for
        // ever.
        void refresh(Children& children, Question question, bool attacking) const {
            for (Child& child : children) {
                if (child.numbers.solved()) continue;
                ProofNumbers found = child.numbers;
                child.visitors = table_.find(address_of(child), question, found);
                if (found.solved() || found.seen_by(attacking).proof >= child.numbers.seen_by(attacking).proof) {
                    child.was_expanded = child.was_expanded || found != child.numbers;
                    child.numbers = found;
                }
            }
        }

        bool may_expand() {
            if (meter_.spent() >= allowance_ || !meter_.spend()) {
                abandoned_from_ = 0;
                return false;
            }
            if (is_shared_ && meter_.spent() % path_check_period == 0) check_path();
            return true;
        }

        // Abandons the part of the path that another thread has solved.
        void check_path() {
            if (owner_.is_answered_.load(std::memory_order_relaxed)) abandoned_from_ = 0;
            for (std::size_t i = 0; i < stack_.size() && abandoned_from_ == nowhere; ++i) {
                ProofNumbers found;
                table_.find(address_of(*stack_[i].node), stack_[i].question, found);
                if (!found.solved()) continue;
                stack_[i].node->numbers = found;
                abandoned_from_ = i + 1;
            }
        }

        static constexpr std::size_t nowhere = std::numeric_limits<std::size_t>::max();

        Dfpn& owner_;
        Table& table_;
        Expander<Space>& expander_;
        Meter meter_;
        std::uint64_t allowance_;
        bool is_shared_;
        ProofNumbers::Number least_visited_;
        Patience patience_;
        std::vector<Step> stack_;               // below the root
        std::size_t abandoned_from_ = nowhere;  // the depth of the highest node to be left at once
    };

    std::vector<RootMove> search_root(const Position& position, Question question, Budget& budget) override {
        const State root = Space::state_of(position);
        const SearchPath path = this->root_path(position, question);
        root_moves_.clear();
        is_answered_ = false;
        const auto work = [&](Expander<Space>& expander, std::uint64_t allowance) {
            Worker(*this, expander, budget, allowance).search_root(root, question, path);
        };
        this->run_threads(work, [&] { return is_answered_.load(); });
        if (is_answered_) this->expander_.free_set_aside();
        return root_moves_;
    }

    std::mutex answering_;
    std::atomic<bool> is_answered_ = false;
    std::vector<RootMove> root_moves_;
};

}  // namespace zermelo::solvers
