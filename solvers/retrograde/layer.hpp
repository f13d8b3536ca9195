#pragma once

#include <bit>
#include <mutex>

#include "retrograde/workers.hpp"
#include "zermelo/detail/mapped_memory.hpp"

namespace zermelo::solvers {

// The ranks of one layer that play reaches, as a bitmap, and then their values. The bitmap is cut into chunks, and only
// those that hold a rank take memory. Once it is complete, the ranks are numbered in order. That number is a rank's
// *slot*, by which its value is found.
class Layer {
public:
    static constexpr std::uint64_t chunk_ranks = 4096;

    // Some consecutive chunks: the unit of work, and a block of the table.
    struct Span {
        std::size_t first_chunk = 0;
        std::size_t end_chunk = 0;
        std::uint64_t first_slot = 0;
    };

    Layer(int number, std::uint64_t size, Workers& workers);

    static std::size_t directory_bytes(std::uint64_t size) { return (size / chunk_ranks + 1) * sizeof(std::uint32_t); }

    int number() const { return number_; }
    bool is_empty() const { return chunk_count_ == 0; }
    std::size_t bytes() const { return reservation_.bytes(); }

    // While it is being filled, by many threads.

    // Throws Error if the rank is too large.
    void add(std::uint64_t rank) {
        if (rank >= size_) [[unlikely]]
            refuse(rank);
        std::uint32_t index = std::atomic_ref(directory_[rank / chunk_ranks]).load(std::memory_order_acquire);
        if (index == 0) [[unlikely]]
            index = add_chunk(rank / chunk_ranks);
        const std::atomic_ref reached(chunks_[index].words[rank % chunk_ranks / 64].reached);
        const std::uint64_t bit = std::uint64_t{1} << rank % 64;
        if ((reached.load(std::memory_order_relaxed) & bit) != 0) return;
        reached.fetch_or(bit);
        if (const std::atomic_ref has_news(chunks_[index].has_news); !has_news.load()) has_news.store(true);
    }

    // The chunks with ranks that are not yet visited, in order. No other thread may be at work.
    std::vector<std::uint32_t> chunks_with_news() const;

    // Visits those ranks of such a chunk. One thread at a time may do that.
    void visit_news(std::uint32_t index, const auto& visit) {
        Chunk& chunk = chunks_[index];
        std::atomic_ref(chunk.has_news).store(false);
        for (std::uint64_t first = chunk.first_rank; Word & word : chunk.words) {
            while (const std::uint64_t news = std::atomic_ref(word.reached).load() & ~word.other) {
                word.other |= news;
                for (std::uint64_t rest = news; rest != 0; rest &= rest - 1) visit(first + std::countr_zero(rest));
            }
            first += 64;
        }
    }

    // Once it is complete.

    void number_slots();
    const std::vector<Span>& spans() const { return spans_; }

    // Throws Error if the rank was not reached.
    std::uint64_t slot_of(std::uint64_t rank) const {
        const Word word = chunks_[rank < size_ ? directory_[rank / chunk_ranks] : 0].words[rank % chunk_ranks / 64];
        const std::uint64_t up_to_it = word.reached << (63 - rank % 64);
        if (up_to_it >> 63 == 0) [[unlikely]]
            refuse(rank);
        return word.other + std::popcount(up_to_it) - 1;
    }

    // Visits each rank with its slot, in order.
    void for_each_rank(Span span, const auto& visit) const {
        std::uint64_t slot = span.first_slot;
        for (std::size_t i = span.first_chunk; i < span.end_chunk; ++i) {
            const Chunk& chunk = chunks_[order_[i]];
            for (std::uint64_t first = chunk.first_rank; const Word& word : chunk.words) {
                for (std::uint64_t rest = word.reached; rest != 0; rest &= rest - 1)
                    visit(first + std::countr_zero(rest), slot++);
                first += 64;
            }
        }
    }

    // Makes room for a value in each slot.
    void add_codes();
    // Null until then.
    tablebase::Code* codes() const { return codes_; }

private:
    struct Word {
        std::uint64_t reached;
        std::uint64_t other;  // at first the ranks that are visited, and later the slot of the first
    };

    struct Chunk {
        std::array<Word, chunk_ranks / 64> words;
        std::uint64_t first_rank;
        alignas(std::uint64_t) bool has_news;
    };

    std::uint32_t add_chunk(std::uint64_t place);
    std::vector<std::uint32_t> in_order(std::vector<std::uint32_t> indexes) const;
    [[noreturn]] void refuse(std::uint64_t rank) const;

    int number_;
    std::uint64_t size_;
    Reservation reservation_;
    detail::MappedMemory directory_memory_;
    detail::MappedMemory chunk_memory_;
    std::uint32_t* directory_;  // each chunk's index, or 0
    Chunk* chunks_;             // as they were added, after one that stays empty
    std::uint32_t chunk_count_ = 0;
    std::mutex mutex_;  // for adding a chunk

    std::vector<std::uint32_t> order_;
    std::vector<Span> spans_;
    std::uint64_t slots_ = 0;
    std::optional<detail::MappedMemory> code_memory_;
    tablebase::Code* codes_ = nullptr;
};

}  // namespace zermelo::solvers
