#include "search/proof_graph.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstring>
#include <utility>
#include <vector>

namespace zermelo::solvers {
namespace {

constexpr std::size_t first_limit = std::size_t{256} << 10;
constexpr std::size_t roomy_limit = std::size_t{8} << 20;
constexpr std::size_t arena_bytes_per_chain = 256;

std::size_t chains_for(std::size_t arena_bytes) {
    return std::bit_floor(std::max<std::size_t>(arena_bytes / arena_bytes_per_chain, 2));
}

}  // namespace

ProofGraph::ProofGraph(std::size_t bytes, std::size_t key_words, std::size_t state_bytes)
    : key_words_(key_words),
      state_bytes_(state_bytes),
      index_(chains_for(bytes) * sizeof(void*)),
      arena_(bytes - index_.size()) {
    clear();
}

std::size_t ProofGraph::bytes() const { return limit_ + chains_for(limit_) * sizeof(void*); }

std::size_t ProofGraph::size_of(std::size_t edges) const {
    return sizeof(Node) + edges * sizeof(Edge) + (key_words_ + (state_bytes_ + 7) / 8) * sizeof(std::uint64_t);
}

ProofGraph::Node* ProofGraph::find(detail::Table::Address address, int plies) const {
    Node* node = load(chain(address.hash));
    while (node != nullptr && !(node->hash == address.hash && node->plies == plies &&
                                std::equal(address.key, address.key + key_words_, node->key()))) {
        node = node->next;
    }
    return node;
}

// Two threads may add the same position. Both copies are sound, and one is soon left unreached.
ProofGraph::Node* ProofGraph::add(detail::Table::Address address, int plies, const void* state,
                                  std::span<const Edge> edges) {
    const std::size_t size = size_of(edges.size());
    std::size_t offset = used_.load(std::memory_order_relaxed);
    do {
        if (offset >= limit_ || offset + size > arena_.size()) return nullptr;
    } while (!used_.compare_exchange_weak(offset, offset + size, std::memory_order_relaxed));

    auto* node = new (arena_.data() + offset)
        Node{nullptr, address.hash, freed_ + offset, static_cast<std::uint32_t>(edges.size()), plies};
    std::ranges::copy(edges, node->edges().begin());
    std::copy_n(address.key, key_words_, node->key());
    std::memcpy(state_of(*node), state, state_bytes_);

    const std::atomic_ref head(chain(address.hash));
    node->next = head.load(std::memory_order_relaxed);
    while (!head.compare_exchange_weak(node->next, node, std::memory_order_acq_rel)) {
    }
    return node;
}

// In the order of their addresses. `visit` may move the node towards the front.
template <class Visit>
void ProofGraph::for_each_node(Visit visit) {
    const std::size_t end = used_;
    for (std::size_t offset = 0; offset < end;) {
        Node& node = *reinterpret_cast<Node*>(arena_.data() + offset);
        const std::size_t size = size_of(node.edge_count);
        visit(node, size);
        offset += size;
    }
}

bool ProofGraph::collect(Node*& root) {
    unmark();
    std::size_t kept = mark(*root, 0);
    const bool is_crowded = kept > arena_.size() / 4 * 3;
    if (is_crowded) {
        const std::uint64_t median = median_visit();
        unmark();
        kept = mark(*root, median);
    }
    compact(root);
    assert(used_ == kept);
    // With room for several times what is kept, collections cost a constant per node. The limit also doubles where
    // little is kept, up to a point, as each collection holds up all threads.
    resize(std::max({limit_, 8 * kept, std::min(2 * limit_, roomy_limit)}));
    return is_crowded;
}

void ProofGraph::unmark() {
    for_each_node([](Node& node, std::size_t /*size*/) { node.next = nullptr; });
}

// Marks what is reached through open edges, and cuts the others. Their numbers stay. Returns the bytes marked.
std::size_t ProofGraph::mark(Node& node, std::uint64_t visited_since) {
    node.next = &node;
    std::size_t bytes = size_of(node.edge_count);
    for (Edge& edge : node.edges()) {
        if (edge.child == nullptr) continue;
        if (edge.numbers.solved() || edge.child->last_visit < visited_since) {
            edge.child = nullptr;
        } else if (edge.child->next == nullptr) {
            bytes += mark(*edge.child, visited_since);
        }
    }
    return bytes;
}

// About half of the marked nodes have been visited since then.
std::uint64_t ProofGraph::median_visit() {
    constexpr std::size_t sample_size = 1024;
    std::vector<std::uint64_t> sample;
    const std::size_t stride = used_ / sample_size;
    std::size_t passed = stride;
    for_each_node([&](const Node& node, std::size_t size) {
        if (node.next == nullptr || (passed += size) < stride) return;
        sample.push_back(node.last_visit);
        passed = 0;
    });
    const auto middle = sample.begin() + std::ssize(sample) / 2;
    std::nth_element(sample.begin(), middle, sample.end());
    return *middle + 1;
}

// Slides the marked nodes to the front.
void ProofGraph::compact(Node*& root) {
    std::size_t kept = 0;
    for_each_node([&](Node& node, std::size_t size) {
        if (node.next == nullptr) return;
        node.next = reinterpret_cast<Node*>(arena_.data() + kept);
        kept += size;
    });
    root = root->next;
    for_each_node([](Node& node, std::size_t /*size*/) {
        if (node.next == nullptr) return;
        for (Edge& edge : node.edges()) {
            assert(edge.visitors == 0 && (edge.child == nullptr || edge.child->next != nullptr));
            if (edge.child != nullptr) edge.child = edge.child->next;
        }
    });
    for_each_node([](Node& node, std::size_t size) {
        if (node.next != nullptr) std::memmove(node.next, &node, size);
    });
    freed_ += used_ - kept;
    used_ = kept;
}

// Sets the limit, and builds an index to suit it.
void ProofGraph::resize(std::size_t limit) {
    limit_ = std::min(limit, arena_.size());
    const std::size_t chains = chains_for(limit_);
    index_shift_ = 64 - std::countr_zero(chains);
    std::memset(index_.data(), 0, chains * sizeof(void*));
    for_each_node([&](Node& node, std::size_t /*size*/) { node.next = std::exchange(chain(node.hash), &node); });
}

void ProofGraph::clear() {
    used_ = 0;
    freed_ = 0;
    resize(first_limit);
}

}  // namespace zermelo::solvers
