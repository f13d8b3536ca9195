#include "retrograde/layer.hpp"

#include <fmt/format.h>

#include <numeric>

namespace zermelo::solvers {

Layer::Layer(int number, std::uint64_t size, Workers& workers)
    : number_(number),
      size_(size),
      reservation_(workers),
      directory_memory_(reservation_.add(directory_bytes(size))),
      chunk_memory_((std::min(size / chunk_ranks, workers.memory() / sizeof(Chunk)) + 2) * sizeof(Chunk)),
      directory_(reinterpret_cast<std::uint32_t*>(directory_memory_.data())),
      chunks_(reinterpret_cast<Chunk*>(chunk_memory_.data())) {}

std::uint32_t Layer::add_chunk(std::uint64_t place) {
    const std::scoped_lock lock(mutex_);
    if (directory_[place] != 0) return directory_[place];
    reservation_.add(sizeof(Chunk) + 2 * sizeof(std::uint32_t));
    chunks_[++chunk_count_].first_rank = place * chunk_ranks;
    std::atomic_ref(directory_[place]).store(chunk_count_, std::memory_order_release);
    return chunk_count_;
}

std::vector<std::uint32_t> Layer::in_order(std::vector<std::uint32_t> indexes) const {
    std::vector<std::pair<std::uint64_t, std::uint32_t>> ranked;
    for (const std::uint32_t index : indexes) ranked.emplace_back(chunks_[index].first_rank, index);
    std::ranges::sort(ranked);
    std::ranges::transform(ranked, indexes.begin(), [](const auto& pair) { return pair.second; });
    return indexes;
}

std::vector<std::uint32_t> Layer::chunks_with_news() const {
    std::vector<std::uint32_t> indexes;
    for (std::uint32_t index = 1; index <= chunk_count_; ++index) {
        if (chunks_[index].has_news) indexes.push_back(index);
    }
    return in_order(std::move(indexes));
}

void Layer::number_slots() {
    constexpr std::uint64_t least_block_entries = 4096;
    static_assert(least_block_entries + chunk_ranks <= tablebase::most_block_entries);
    order_.resize(chunk_count_);
    std::iota(order_.begin(), order_.end(), 1);
    order_ = in_order(std::move(order_));
    for (std::size_t i = 0; i < order_.size(); ++i) {
        if (spans_.empty() || slots_ - spans_.back().first_slot >= least_block_entries)
            spans_.push_back({i, i, slots_});
        ++spans_.back().end_chunk;
        for (Word& word : chunks_[order_[i]].words)
            word.other = std::exchange(slots_, slots_ + std::popcount(word.reached));
    }
}

void Layer::add_codes() {
    code_memory_.emplace(reservation_.add((slots_ + 1) * sizeof(tablebase::Code)));
    codes_ = reinterpret_cast<tablebase::Code*>(code_memory_->data());
}

void Layer::refuse(std::uint64_t rank) const {
    throw Error(fmt::format("a move leads to rank {} of layer {}, which {}. check-game may show why.", rank, number_,
                            rank < size_ ? "it did not lead to before" : "is past that layer's size"));
}

}  // namespace zermelo::solvers
