#pragma once

#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "zermelo/detail/mapped_memory.hpp"
#include "zermelo/detail/table.hpp"
#include "zermelo/position.hpp"

namespace zermelo::solvers {

// The memory of pns: the expanded positions, each held once however many paths lead to it. Nodes lie one after another
// in an arena of capped size. When that is full, a mark-and-compact collection frees those that are no longer needed.
//
// Threads read and write it without locks. The numbers on an edge are the child's as a thread last saw them, so they
// may be stale, or be overwritten by staler ones. That costs a visit and never an answer: numbers that say "solved" are
// true whoever wrote them. Only collect() and clear() need all other threads to be out.
class ProofGraph {
public:
    struct Node;

    struct Edge {
        ProofNumbers numbers;
        Node* child;  // null until it is expanded, and again after it is collected
        Move move;
        std::uint32_t visitors;
    };

    // Its edges, its key and its state follow it in memory.
    struct Node {
        Node* next;  // in its chain of the index; during a collection, where it will move to, or null
        std::uint64_t hash;
        std::uint64_t last_visit;
        std::uint32_t edge_count;
        int plies;

        std::span<Edge> edges() { return {reinterpret_cast<Edge*>(this + 1), edge_count}; }
        std::uint64_t* key() { return reinterpret_cast<std::uint64_t*>(edges().data() + edge_count); }
    };

    ProofGraph(std::size_t bytes, std::size_t key_words, std::size_t state_bytes);

    void* state_of(Node& node) const { return node.key() + key_words_; }
    std::size_t bytes() const;

    void prefetch(std::uint64_t hash) const { __builtin_prefetch(&chain(hash)); }
    Node* find(detail::Table::Address address, int plies) const;

    // k for a node among the oldest 1 / 2^(k - 1) of the graph.
    int seniority(const Node& node) const {
        return static_cast<int>(
            std::bit_width(used_ / (reinterpret_cast<const std::byte*>(&node + 1) - arena_.data())));
    }

    // Makes a node that other threads can find at once. Null if the graph is full.
    Node* add(detail::Table::Address address, int plies, const void* state, std::span<const Edge> edges);

    // Makes room. It frees all that is solved or no longer reached from `root`, and grows if the cap allows. If that
    // leaves too little it also frees the nodes that were visited longest ago, and returns true. Nodes move.
    bool collect(Node*& root);

    void clear();

private:
    Node*& chain(std::uint64_t hash) const { return reinterpret_cast<Node**>(index_.data())[hash >> index_shift_]; }
    std::size_t size_of(std::size_t edges) const;
    template <class Visit>
    void for_each_node(Visit visit);

    void unmark();
    std::size_t mark(Node& node, std::uint64_t visited_since);
    std::uint64_t median_visit();
    void compact(Node*& root);
    void resize(std::size_t limit);

    std::size_t key_words_;
    std::size_t state_bytes_;
    detail::MappedMemory index_;
    detail::MappedMemory arena_;
    std::size_t limit_ = 0;  // of the arena, until the next collection
    int index_shift_ = 0;
    // Time is the count of bytes ever added, which is this plus `used_`.
    std::uint64_t freed_ = 0;
    alignas(64) std::atomic<std::size_t> used_ = 0;
};

template <class T>
T load(T& shared) {
    return std::atomic_ref(shared).load(std::memory_order_acquire);
}

template <class T>
void store(T& shared, std::type_identity_t<T> value) {
    std::atomic_ref(shared).store(value, std::memory_order_release);
}

}  // namespace zermelo::solvers
