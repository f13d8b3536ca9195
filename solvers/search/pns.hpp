#pragma once

#include <cassert>
#include <cstring>

#include "search/proof_graph.hpp"
#include "search/selection.hpp"
#include "search/table_search.hpp"

namespace zermelo::solvers {

// Best-first proof-number search (Allis, van der Meulen and van den Herik 1994). It keeps the expanded positions in a
// graph, and always expands the most-proving leaf: the one that is reached by taking, at each node, the child with the
// smallest proof number for the side to move. The new numbers are backed up only as far as they change that path.
//
// Virtual proof numbers send the threads to different leaves. What is solved goes to the table and leaves the graph.
template <class Space>
class Pns final : public TableSearch<Space> {
public:
    Pns(const Game& game, Space space, const SearchOptions& options)
        : TableSearch<Space>(game, space, options, options.memory / 4),
          graph_(options.memory / 4 * 3, space.key_words(), space.state_bytes()) {}

    void clear() override {
        this->table_.clear();
        root_ = nullptr;
    }

    // What is open is in the graph, which counts no work. But the older a node is, the more has grown below it.
    std::optional<detail::TableEntry> export_entry(const AnyKey& key, Question kind, int depth) const override {
        std::optional<detail::TableEntry> entry = Search::export_entry(key, kind, depth);
        if (question_.is_scored) return entry;
        const Table::Address address{key.data(), this->table_.hash(key.data())};
        const int plies = question_.plies == Question::unlimited ? question_.plies : question_.plies - depth;
        Node* node = root_ != nullptr && kind.attacker == question_.attacker ? graph_.find(address, plies) : nullptr;
        if (node == nullptr) return entry;
        const ProofNumbers numbers = numbers_of(*node);
        if (numbers.solved()) return entry;
        if (!entry) entry.emplace();
        entry->numbered = plies;
        entry->numbers = numbers;
        entry->work = std::max(entry->work, graph_.seniority(*node));
        return entry;
    }

private:
    using State = typename Space::State;
    using Node = ProofGraph::Node;
    using Edge = ProofGraph::Edge;

    // The search is out of memory after this many collections in a row that had to drop open nodes and saw the root's
    // numbers reach no new peak: it is only making again what it dropped.
    static constexpr int most_stalls = 16;

    // A thread returns to the root after this many nodes, in case others have made its part of the graph moot.
    static constexpr std::uint64_t round_length = 256;

    // Stale numbers can keep a thread going up and down without coming to a leaf: for long in a graph with many
    // transpositions, and for ever around a cycle. After this many such steps it heeds no threshold until it comes to a
    // leaf or an answer, or meets its own path.
    static constexpr int most_idle_steps = 4096;

    // Counts a thread on an edge for as long as it lives, which raises the edge's virtual proof number.
    class Visitor {
    public:
        Visitor(Edge& edge, bool is_shared) : count_(is_shared ? &edge.visitors : nullptr) {
            if (count_ != nullptr) std::atomic_ref(*count_).fetch_add(1, std::memory_order_relaxed);
        }
        ~Visitor() {
            if (count_ != nullptr) std::atomic_ref(*count_).fetch_sub(1, std::memory_order_relaxed);
        }
        Visitor(const Visitor&) = delete;
        Visitor& operator=(const Visitor&) = delete;

    private:
        std::uint32_t* count_;
    };

    class Worker {
    public:
        Worker(Pns& owner, Expander<Space>& expander, Budget& budget)
            : owner_(owner),
              graph_(owner.graph_),
              expander_(expander),
              budget_(budget),
              meter_(budget),
              is_shared_(owner.options().threads > 1) {}

        // Null if the budget or the graph has run out.
        Node* expand(const State& state, Table::Address address, Question question, bool is_root) {
            if (!meter_.spend()) return nullptr;
            auto& children = expander_.expand(state, question, 0);
            const Verdict failure = verdict_of(!owner_.is_attacking(state, question));
            edges_.clear();
            for (const auto& child : children) {
                if (is_root || child.numbers.verdict() != failure)
                    edges_.push_back({child.numbers, nullptr, child.move, 0});
            }
            Node* node = graph_.add(address, question.plies, &state, edges_);
            if (node == nullptr) owner_.is_full_ = true;
            return node;
        }

        // Works until the root is solved, the graph is full, the budget is spent or `allowance` nodes are made.
        void run(const SearchPath& path, std::uint64_t allowance) {
            now_ = load(owner_.root_->last_visit);
            while (!is_halted_ && meter_.spent() < allowance && !owner_.is_full_.load(std::memory_order_relaxed)) {
                round_end_ = std::min(allowance, meter_.spent() + round_length);
                const ProofNumbers numbers = search(*owner_.root_, owner_.question_, until_solved, path);
                owner_.report_root(numbers);
                if (numbers.solved()) return;
            }
        }

    private:
        // Expands most-proving leaves for as long as they lie below `node`, which is what the threshold tells.
        ProofNumbers search(Node& node, Question question, ProofNumbers threshold, const SearchPath& path) {
            // Numbers hold for one limit of plies, so each limit has nodes of its own.
            assert(node.plies == question.plies);
            const State state = owner_.state_of(node);
            watch_for_loop(node, state, path);
            const bool attacking = owner_.is_attacking(state, question);
            const std::uint64_t before = meter_.spent();
            while (true) {
                const Selection selection = select_edge(node, question, attacking, threshold, path);
                if (!selection.is_below_threshold() || must_return()) {
                    return back_up(node, question, selection.result(node.edges()), meter_.spent() - before);
                }

                Edge& best = node.edges()[selection.most_proving()];
                const Visitor visitor(best, is_shared_);
                if (Node* child = follow(best, state, question.next())) {
                    store(best.numbers, search(*child, question.next(), selection.child_threshold(0),
                                               path.then(best.move, child->hash)));
                }
            }
        }

        [[gnu::always_inline]] Selection select_edge(Node& node, Question question, bool attacking,
                                                     ProofNumbers threshold, const SearchPath& path) {
            Selection selection(attacking, count_idle_step() ? until_solved : threshold);
            owner_.trace_visit(path, question, node.edges());
            for (Edge& edge : node.edges()) selection.add(load(edge.numbers), load(edge.visitors));
            return selection;
        }

        // Returns whether there have been too many. They spend no nodes, so the meter does not look at the clock.
        bool count_idle_step() {
            if (++idle_steps_ == most_idle_steps && !budget_.poll()) is_halted_ = true;
            return idle_steps_ >= most_idle_steps;
        }

        bool must_return() const { return is_halted_ || meter_.spent() >= round_end_; }

        // Leaves `node` after `work` expansions below it. An answer goes to the table.
        ProofNumbers back_up(Node& node, Question question, NodeResult result, std::uint64_t work) {
            if (result.numbers.solved()) {
                idle_steps_ = 0;
                owner_.table_.store({node.key(), node.hash}, question, result.numbers, work + node.edge_count,
                                    result.settling_move);
            }
            store(node.last_visit, now_);
            return result.numbers;
        }

        // Throws Error on a cycle. A node stands for all positions with its search key, so the graph can also loop
        // where play does not, or does only after several rounds. The search might then never end.
        void watch_for_loop(Node& node, const State& state, const SearchPath& path) const {
            if constexpr (Space::may_cycle) {
                const std::vector<Move> loop = path.loop();
                if (loop.empty()) return;
                detail::refuse_cycle(owner_.game(), state, loop);
                if (descendant(node, loop) == &node) detail::refuse_looping_key(owner_.game(), state);
            }
        }

        // Null if the moves leave the graph.
        static Node* descendant(Node& from, std::span<const Move> moves) {
            Node* node = &from;
            for (const Move move : moves) {
                const auto edge = std::ranges::find(node->edges(), move, &Edge::move);
                node = edge == node->edges().end() ? nullptr : load(edge->child);
                if (node == nullptr) break;
            }
            return node;
        }

        // The edge's child: linked already, reached before by another path, or new. Null if the table has its answer
        // by now, or if this worker has to halt.
        Node* follow(Edge& edge, const State& parent, Question question) {
            if (Node* child = load(edge.child)) return child;
            idle_steps_ = 0;
            const State state = owner_.space_.play(parent, edge.move);
            typename Space::KeyType key;
            const Table::Address address = owner_.locate(state, question, key);
            graph_.prefetch(address.hash);

            ProofNumbers known;
            owner_.table_.find(address, question, known);
            if (known.solved()) {
                store(edge.numbers, known);
                return nullptr;
            }
            Node* child = graph_.find(address, question.plies);
            if (child == nullptr) child = expand(state, address, question, false);
            is_halted_ = child == nullptr;
            if (is_halted_) return nullptr;
            now_ = std::max(now_, load(child->last_visit));
            store(edge.child, child);
            return child;
        }

        Pns& owner_;
        ProofGraph& graph_;
        Expander<Space>& expander_;
        Budget& budget_;
        Meter meter_;
        bool is_shared_;
        bool is_halted_ = false;
        int idle_steps_ = 0;
        std::uint64_t round_end_ = 0;
        std::uint64_t now_ = 0;  // the graph's time when this worker last saw it
        std::vector<Edge> edges_;
    };

    std::vector<RootMove> search_root(const Position& position, Question question, Budget& budget) override {
        if (!set_root(position, question, budget)) {
            budget.stop(Stop::memory);
            return {};
        }
        std::uint64_t peak = 0;
        const SearchPath path(this->game(), position, root_->hash);
        for (int stalls = 0; grow(path, budget);) {
            const std::uint64_t effort = std::uint64_t{root_numbers().proof} + root_numbers().disproof;
            const bool dropped_open_nodes = graph_.collect(root_);
            stalls = dropped_open_nodes && effort <= peak ? stalls + 1 : 0;
            peak = std::max(peak, effort);
            if (stalls == most_stalls) budget.stop(Stop::memory);
        }
        return root_moves(root_->edges());
    }

    // Keeps the graph if it is that of the same question. False if the root could not be made.
    bool set_root(const Position& position, Question question, Budget& budget) {
        const AnyKey identity = this->game().key(position);
        if (root_ != nullptr && identity == root_identity_ && question == question_) return true;
        graph_.clear();
        question_ = question;
        root_identity_ = identity;
        const State state = Space::state_of(position);
        typename Space::KeyType key;
        root_ = nullptr;  // in case the game throws
        root_ =
            Worker(*this, this->expander_, budget).expand(state, this->locate(state, question, key), question, true);
        return root_ != nullptr;
    }

    // Returns whether the search is to go on after a collection.
    bool grow(const SearchPath& path, Budget& budget) {
        is_full_ = false;
        const auto work = [&](Expander<Space>& expander, std::uint64_t allowance) {
            Worker(*this, expander, budget).run(path, allowance);
        };
        this->run_threads(work, [&] { return root_numbers().solved(); });
        return !root_numbers().solved() && budget.stopped() == Stop::none;
    }

    ProofNumbers numbers_of(Node& node) const {
        return select(node.edges(), this->is_attacking(state_of(node), question_), until_solved).numbers();
    }

    ProofNumbers root_numbers() const { return numbers_of(*root_); }

    State state_of(Node& node) const {
        State state;
        std::memcpy(static_cast<void*>(&state), graph_.state_of(node), this->space_.state_bytes());
        return state;
    }

    std::size_t memory_in_use() const override { return this->table_.bytes() + graph_.bytes(); }

    ProofGraph graph_;
    Node* root_ = nullptr;
    AnyKey root_identity_{};
    Question question_;
    std::atomic<bool> is_full_ = false;
};

}  // namespace zermelo::solvers
