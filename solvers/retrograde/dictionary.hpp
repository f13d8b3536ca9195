#pragma once

#include <tsl/robin_set.h>

#include <deque>
#include <mutex>

#include "retrograde/classes.hpp"
#include "retrograde/workers.hpp"
#include "zermelo/detail/mapped_memory.hpp"

namespace zermelo::solvers {

// Ranks for a game that has none: its classes are numbered as they are met, and all lie in one layer. It keeps the key
// and a state of each. Many threads may use it, each through a Ranking of its own.
class Dictionary {
public:
    // `memory` is only an upper bound, in bytes.
    Dictionary(const Game& game, const Position& origin, std::size_t memory);

    static std::size_t bytes_per_class(const Game& game);

    // `rank` and `expand` add the classes that are new, and need a reservation to take their memory from.
    std::unique_ptr<detail::Ranking> make_ranking();
    void take_memory_from(Reservation& reservation) { reservation_ = &reservation; }

    std::size_t size() const { return size_; }
    std::span<const std::uint64_t> key_at(std::uint64_t rank) const {
        return {records_ + rank * record_words_, key_words_};
    }

private:
    class OwnRanking;

    struct Sought {
        const std::uint64_t* key;
    };

    // A shard holds ranks, and compares them by their keys.
    struct ByKey {
        using is_transparent = void;  // NOLINT(readability-identifier-naming)

        const Dictionary* dictionary;

        const std::uint64_t* key_of(std::uint32_t rank) const { return dictionary->key_at(rank).data(); }
        static const std::uint64_t* key_of(Sought sought) { return sought.key; }
        std::size_t operator()(auto one) const { return dictionary->hash_of(key_of(one)); }
        bool operator()(auto one, auto other) const {
            return std::equal(key_of(one), key_of(one) + dictionary->key_words_, key_of(other));
        }
    };

    struct Equal : ByKey {};
    struct Hash : ByKey {};

    struct Shard {
        explicit Shard(ByKey by_key) : ranks(0, Hash{by_key}, Equal{by_key}) { ranks.max_load_factor(0.8F); }

        std::mutex mutex;
        tsl::robin_set<std::uint32_t, Hash, Equal, std::allocator<std::uint32_t>, true> ranks;
    };

    std::size_t hash_of(const std::uint64_t* key) const;
    std::uint32_t rank_of(const Position& least);
    Position position_at(std::uint64_t rank) const;

    const Game& game_;
    Position origin_;
    std::size_t key_words_;
    std::size_t record_words_;  // a key, and then a state
    std::size_t capacity_;
    detail::MappedMemory memory_;
    std::uint64_t* records_;
    std::atomic<std::size_t> size_ = 0;
    std::deque<Shard> shards_;
    Reservation* reservation_ = nullptr;
};

}  // namespace zermelo::solvers
