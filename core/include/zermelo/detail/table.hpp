#pragma once

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cassert>
#include <cstdint>
#include <mutex>
#include <optional>

#include "zermelo/detail/mapped_memory.hpp"
#include "zermelo/position.hpp"
#include "zermelo/question.hpp"

namespace zermelo::detail {

// All that a search knows about one position and one attacker. A limit is in plies, and may be Question::unlimited.
// Under scored questions, a limit of n stands for a margin of 501 - n.
struct TableEntry {
    std::optional<int> wins_within;
    std::optional<int> fails_within;
    std::optional<int> numbered;  // the limit that is still open, with these numbers
    ProofNumbers numbers;
    int work = 0;  // the number of bits in the expansions that it took
};

// The transposition table. It is exact: the hash picks a bucket, and a hit is the same key and the same attacker.
// It is also only a cache: any entry may be lost at any time, and no answer depends on one being kept.
//
// An entry bounds the attacker's distance to a win, which serves questions of every ply limit, and holds the proof
// numbers of the one limit that was searched last, or in their place the move that settled it. A lower margin is easier
// to reach, just as a higher limit is, so the same fields can bound the score. A table holds the one or the other.
//
// A table may also have a *payload* for each entry: some words that a search keeps with an answer, and that the table
// does not read.
class Table {
public:
    // A key with its hash. The words must outlive it.
    struct Address {
        const std::uint64_t* key;
        std::uint64_t hash;
    };

    // `bytes` caps its size. Only a `shared` table may be used by several threads at once. Throws Error.
    Table(std::size_t bytes, std::size_t key_words, bool shared, std::size_t payload_words = 0);

    // From now on it grows only for entries that save this many expansions, rounded down to a power of two. The others
    // take the slots that are left. Where nodes are cheap, that costs less than the cache misses of a larger table.
    void grow_only_for(std::uint64_t work) { counted_bits_ = static_cast<int>(std::bit_width(work)); }

    // The other members take only a question that the table serves. `turn_to` forgets everything unless it does.
    bool serves(Question question) const { return scale_ == scale_of(question); }
    void turn_to(Question question) {
        if (!serves(question)) clear();
        scale_ = scale_of(question);
    }

    std::size_t bytes() const { return size_.load(std::memory_order_relaxed) * bucket_bytes_; }

    std::uint64_t hash(const std::uint64_t* key) const {
        // With a constant length, xxHash inlines to a few multiplications.
        if (key_words_ == 2) return XXH3_64bits(key, 2 * sizeof *key);
        return hash_any_length(key);
    }

    bool same_key(const std::uint64_t* a, const std::uint64_t* b) const {
        for (std::size_t i = 0; i < key_words_; ++i) {
            if (a[i] != b[i]) return false;
        }
        return true;
    }

    // A fetch for writing also takes the bucket away from the other cores, which a store would have to wait for.
    template <bool ForWriting = false>
    void prefetch(std::uint64_t hash) const {
        const auto* bucket = reinterpret_cast<const std::byte*>(&bucket_for(hash));
        __builtin_prefetch(bucket, ForWriting);
        __builtin_prefetch(bucket + cache_line, ForWriting);
    }

    // Overwrites `numbers` if the table knows them for this question. Returns how many threads are visiting.
    std::uint8_t find(Address address, Question question, ProofNumbers& numbers) const {
        Bucket& bucket = bucket_for(address.hash);
        // Most look-ups miss. They take no lock, and so leave the cache line clean.
        if (bucket.tags.matches(tag_of(address.hash, question.attacker)) == 0) return 0;
        const Lock lock(bucket, shared_);
        const int slot = slot_of(bucket, address, question.attacker);
        if (slot < 0) return 0;
        const Plies known = bucket.plies[slot];
        const unsigned plies = code_of(question);
        if (known.wins_within <= plies) {
            numbers = ProofNumbers::of(Verdict::yes);
        } else if (known.fails_within >= plies) {
            numbers = ProofNumbers::of(Verdict::no);
        } else if (known.numbered == plies) {
            numbers = bucket.numbers[slot];
        }
        return bucket.visitors[slot];
    }

    // The move that was stored with an answer. It may be that of another position with this key, or of another limit.
    std::optional<Move> hint(Address address, Player attacker) const;

    // Records the numbers that `work` expansions led to. An answer is never overwritten by mere numbers.
    void store(Address address, Question question, ProofNumbers numbers, std::uint64_t work,
               std::optional<Move> hint = std::nullopt);

    // A thread of a shared table is a visitor of a position while it searches below it. Other threads see that in
    // `find`, with the `numbers` that it starts from, and eviction spares the entry.
    void enter(Address address, Question question, ProofNumbers numbers);
    // Ends a visit, and stores what came of it. That is one call because a second lock slows dfpn on two threads.
    void leave(Address address, Question question, ProofNumbers numbers, std::uint64_t work, std::optional<Move> hint);

    // As `leave`, for an answer with its payload.
    void leave_with_payload(Address address, Question question, Verdict verdict, std::uint64_t work, Move hint,
                            const std::uint64_t* payload);
    // Copies the payload and gives the hint, if those are stored. In such a table, only that call may store a hint.
    std::optional<Move> find_payload(Address address, Player attacker, std::uint64_t* payload) const;

    std::optional<TableEntry> export_entry(Address address, Player attacker) const;
    // False, with nothing stored, if the table has an answer that contradicts it.
    bool import_entry(Address address, Player attacker, const TableEntry& entry);

    // Keeps only the answers and their hints. No other thread may be using the table.
    void forget_numbers();

    // Forgets everything at once and returns to the first size, so that the next search runs as in a new table.
    // No other thread may be using the table.
    void clear();

private:
    static constexpr std::size_t cache_line = 64;
    static constexpr int slots = 4;

    // Ply limits, coded in ten bits: `unlimited` lies above every limit, and `never` above that.
    static constexpr unsigned hinted = 1021;  // no limit: the entry has a move instead of numbers
    static constexpr unsigned unlimited = 1022;
    static constexpr unsigned never = 1023;

    struct Plies {
        unsigned wins_within : 10;
        unsigned fails_within : 10;
        unsigned numbered : 10;  // the limit that the proof numbers belong to
    };

    // A byte for each slot, 0 if it is empty. They are written under the bucket's lock, and may be read without it.
    class Tags {
    public:
        std::uint8_t operator[](int slot) { return static_cast<std::uint8_t>(all() >> 8 * slot); }
        void set(int slot, std::uint8_t tag) { set_all((all() & ~(0xFFU << 8 * slot)) | unsigned{tag} << 8 * slot); }
        void clear() { set_all(0); }

        // The top bit of each byte that equals `tag`.
        std::uint32_t matches(std::uint8_t tag) {
            constexpr std::uint32_t low_bits = 0x7F7F7F7F;
            const std::uint32_t differences = all() ^ tag * 0x01010101U;
            return ~(((differences & low_bits) + low_bits) | differences | low_bits);
        }

    private:
        std::uint32_t all() { return std::atomic_ref(bytes_).load(std::memory_order_relaxed); }
        void set_all(std::uint32_t bytes) { std::atomic_ref(bytes_).store(bytes, std::memory_order_relaxed); }

        std::uint32_t bytes_;
    };

    // One cache line, and all that a miss reads. The keys and payloads of the four slots follow it.
    struct Bucket {
        bool locked;
        std::uint16_t generation;  // a bucket of an earlier generation is empty
        Tags tags;
        std::array<std::uint8_t, slots> work;  // log2 of the expansions that the entry saves
        std::array<std::uint8_t, slots> visitors;
        std::array<Plies, slots> plies;
        std::array<ProofNumbers, slots> numbers;
    };
    static_assert(sizeof(Bucket) == cache_line);

    class Lock {
    public:
        Lock(Bucket& bucket, bool needed) : flag_(needed ? &bucket.locked : nullptr) {
            if (needed && std::atomic_ref(*flag_).exchange(true, std::memory_order_acquire)) wait();
        }
        ~Lock() {
            if (flag_ != nullptr) std::atomic_ref(*flag_).store(false, std::memory_order_release);
        }
        Lock(const Lock&) = delete;
        Lock& operator=(const Lock&) = delete;

    private:
        void wait();

        bool* flag_;
    };

    // Scale 0 is that of plies. Each other one has room for a thousand margins, and one has those from -499 to 500.
    static constexpr unsigned margins_in_scale = 1000;
    static unsigned ease_of(Question question) { return 40 * margins_in_scale + 500 - question.margin; }
    static unsigned scale_of(Question question) {
        return question.is_scored ? ease_of(question) / margins_in_scale : 0;
    }

    static unsigned code_of(Question question) {
        if (question.is_scored) return 1 + ease_of(question) % margins_in_scale;
        const int plies = question.plies;
        assert(plies == Question::unlimited || (plies > 0 && plies < static_cast<int>(hinted)));
        return std::min(static_cast<unsigned>(plies), unlimited);
    }

    // The attacker, exactly, under seven bits of the hash that save most reads of a key. Never 0.
    static std::uint8_t tag_of(std::uint64_t hash, Player attacker) {
        return static_cast<std::uint8_t>(std::max<std::uint64_t>(hash >> 57, 1) << 1 |
                                         static_cast<unsigned>(index(attacker)));
    }

    // Linear hashing: while the table doubles, the buckets that are not yet split stand for their missing twins.
    static std::size_t index_for(std::uint64_t hash, std::size_t size) {
        const std::size_t half = std::bit_floor(size);
        const std::size_t wide = hash & (2 * half - 1);
        return wide < size ? wide : wide - half;
    }

    Bucket& bucket_at(std::size_t i) const { return *reinterpret_cast<Bucket*>(memory_.data() + i * bucket_bytes_); }

    Bucket& bucket_for(std::uint64_t hash) const {
        return bucket_at(index_for(hash, size_.load(std::memory_order_acquire)));
    }

    std::uint64_t* key_at(Bucket& bucket, int slot) const {
        return reinterpret_cast<std::uint64_t*>(&bucket + 1) + slot * slot_words_;
    }

    // -1 if there is none.
    int slot_of(Bucket& bucket, Address address, Player attacker) const {
        if (bucket.generation != generation_) return -1;
        for (std::uint32_t rest = bucket.tags.matches(tag_of(address.hash, attacker)); rest != 0; rest &= rest - 1) {
            const int slot = std::countr_zero(rest) / 8;
            if (same_key(key_at(bucket, slot), address.key)) return slot;
        }
        return -1;
    }

    std::uint64_t hash_any_length(const std::uint64_t* key) const;
    template <class Finish>
    void write(Address address, Question question, ProofNumbers numbers, std::uint64_t work, std::optional<Move> hint,
               Finish finish);
    int claim_slot(Bucket& bucket, Address address, Player attacker);
    void count_sampled_entry();
    void split(std::size_t from, std::size_t to);

    std::size_t key_words_;
    std::size_t slot_words_;  // with the payload
    std::size_t bucket_bytes_;
    std::size_t most_buckets_;
    std::size_t first_buckets_;
    bool shared_;
    int counted_bits_ = 0;  // of the work of an entry that counts toward growth
    MappedMemory memory_;
    std::uint16_t generation_ = 1;
    unsigned scale_ = 0;
    std::atomic<std::size_t> size_;  // in buckets

    alignas(cache_line) std::atomic<std::size_t> entries_ = 0;  // estimated from a sample
    std::mutex growing_;
};

}  // namespace zermelo::detail
