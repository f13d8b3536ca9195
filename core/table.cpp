#include "zermelo/detail/table.hpp"

#include <cassert>
#include <limits>
#include <thread>

#include "zermelo/detail/search_path.hpp"

namespace zermelo::detail {
namespace {

constexpr std::size_t first_bytes = std::size_t{1} << 20;

// One new entry in this many is counted, so that threads seldom write to the shared count.
constexpr std::uint64_t sampling = 64;

// The table doubles in steps of this many buckets, so that no store takes long and no other thread has to wait.
constexpr std::size_t growth_step = 2048;

bool is_sampled(std::uint64_t hash) { return (hash >> 48) % sampling == 0; }

}  // namespace

Table::Table(std::size_t bytes, std::size_t key_words, bool shared, std::size_t payload_words)
    : key_words_(key_words),
      slot_words_(key_words + payload_words),
      bucket_bytes_(sizeof(Bucket) +
                    (slots * slot_words_ * sizeof(std::uint64_t) + cache_line - 1) / cache_line * cache_line),
      most_buckets_(std::max<std::size_t>(bytes / bucket_bytes_, 1)),
      first_buckets_(std::min(most_buckets_, std::bit_floor(first_bytes / bucket_bytes_))),
      shared_(shared),
      memory_(most_buckets_ * bucket_bytes_),
      size_(first_buckets_) {
    static_assert(max_plies < hinted);
    assert(key_words > 0 && key_words <= std::tuple_size_v<AnyKey>);
    // A search of ten nodes reads most of these pages, and a fault for each would take it longer than the search.
    memory_.populate(this->bytes());
}

void Table::Lock::wait() {
    // A bucket is held for nanoseconds, unless its holder lost its core: then spinning would only keep it away.
    for (int tries = 0; std::atomic_ref(*flag_).exchange(true, std::memory_order_acquire); ++tries) {
        if (tries > 16) std::this_thread::yield();
    }
}

std::uint64_t Table::hash_any_length(const std::uint64_t* key) const {
    return XXH3_64bits(key, key_words_ * sizeof *key);
}

std::optional<Move> Table::hint(Address address, Player attacker) const {
    Bucket& bucket = bucket_for(address.hash);
    const Lock lock(bucket, shared_);
    const int slot = slot_of(bucket, address, attacker);
    if (slot < 0 || bucket.plies[slot].numbered != hinted) return std::nullopt;
    return static_cast<Move>(bucket.numbers[slot].proof);
}

// `finish` is given the entry's visitors and its payload, under the same lock.
template <class Finish>
[[gnu::always_inline]] inline void Table::write(Address address, Question question, ProofNumbers numbers,
                                                std::uint64_t work, std::optional<Move> hint, Finish finish) {
    assert(numbers.proof != 0 || numbers.disproof != 0);
    assert(!hint || numbers.solved());
    const auto work_bits = static_cast<int>(std::bit_width(work));
    int earlier_bits = -1;
    {
        Bucket& bucket = bucket_for(address.hash);
        const Lock lock(bucket, shared_);
        int slot = slot_of(bucket, address, question.attacker);
        if (slot >= 0) {
            earlier_bits = bucket.work[slot];
        } else {
            slot = claim_slot(bucket, address, question.attacker);
        }

        Plies& known = bucket.plies[slot];
        const unsigned plies = code_of(question);
        if (numbers.proof == 0) {
            known.wins_within = std::min<unsigned>(known.wins_within, plies) & never;
        } else if (numbers.disproof == 0) {
            known.fails_within = std::max<unsigned>(known.fails_within, plies) & never;
        } else if (slot_words_ == key_words_ || known.numbered != hinted) {
            known.numbered = plies & never;
            bucket.numbers[slot] = numbers;
        }
        // No answer contradicts an earlier one, unless a technique or a search key is unsound.
        assert(known.fails_within < known.wins_within);
        if (hint && (known.numbered == plies || known.numbered == never || known.numbered == hinted)) {
            known.numbered = hinted;
            bucket.numbers[slot].proof = static_cast<ProofNumbers::Number>(*hint);
        }
        bucket.work[slot] = std::max(bucket.work[slot], static_cast<std::uint8_t>(work_bits));
        finish(bucket.visitors[slot], key_at(bucket, slot) + key_words_);
    }
    if (is_sampled(address.hash) && earlier_bits < counted_bits_ && work_bits >= counted_bits_) count_sampled_entry();
}

void Table::store(Address address, Question question, ProofNumbers numbers, std::uint64_t work,
                  std::optional<Move> hint) {
    write(address, question, numbers, work, hint, [](std::uint8_t /*visitors*/, std::uint64_t* /*payload*/) {});
}

void Table::enter(Address address, Question question, ProofNumbers numbers) {
    assert(shared_);
    write(address, question, numbers, 0, std::nullopt, [](std::uint8_t& visitors, std::uint64_t* /*payload*/) {
        if (visitors < std::numeric_limits<std::uint8_t>::max()) ++visitors;
    });
}

void Table::leave(Address address, Question question, ProofNumbers numbers, std::uint64_t work,
                  std::optional<Move> hint) {
    write(address, question, numbers, work, hint, [](std::uint8_t& visitors, std::uint64_t* /*payload*/) {
        // There are none if the thread was alone, or if the entry was evicted meanwhile.
        if (visitors > 0) --visitors;
    });
}

void Table::leave_with_payload(Address address, Question question, Verdict verdict, std::uint64_t work, Move hint,
                               const std::uint64_t* payload) {
    write(address, question, ProofNumbers::of(verdict), work, hint, [&](std::uint8_t& visitors, std::uint64_t* words) {
        if (visitors > 0) --visitors;
        std::copy_n(payload, slot_words_ - key_words_, words);
    });
}

std::optional<Move> Table::find_payload(Address address, Player attacker, std::uint64_t* payload) const {
    Bucket& bucket = bucket_for(address.hash);
    if (bucket.tags.matches(tag_of(address.hash, attacker)) == 0) return std::nullopt;
    const Lock lock(bucket, shared_);
    const int slot = slot_of(bucket, address, attacker);
    if (slot < 0 || bucket.plies[slot].numbered != hinted) return std::nullopt;
    std::copy_n(key_at(bucket, slot) + key_words_, slot_words_ - key_words_, payload);
    return static_cast<Move>(bucket.numbers[slot].proof);
}

std::optional<TableEntry> Table::export_entry(Address address, Player attacker) const {
    Bucket& bucket = bucket_for(address.hash);
    const Lock lock(bucket, shared_);
    const int slot = slot_of(bucket, address, attacker);
    if (slot < 0) return std::nullopt;
    const auto limit_of = [](unsigned code) {
        return code == unlimited ? Question::unlimited : static_cast<int>(code);
    };
    const Plies known = bucket.plies[slot];
    TableEntry entry;
    entry.work = bucket.work[slot];
    if (known.wins_within != never) entry.wins_within = limit_of(known.wins_within);
    if (known.fails_within != 0) entry.fails_within = limit_of(known.fails_within);
    if (known.numbered != hinted && known.numbered < known.wins_within && known.numbered > known.fails_within) {
        entry.numbered = limit_of(known.numbered);
        entry.numbers = bucket.numbers[slot];
    }
    return entry;
}

bool Table::import_entry(Address address, Player attacker, const TableEntry& entry) {
    const TableEntry known = export_entry(address, attacker).value_or(TableEntry());
    for (const std::optional<int> wins_within : {known.wins_within, entry.wins_within}) {
        if (wins_within && std::max(known.fails_within, entry.fails_within) >= wins_within) return false;
    }
    const std::uint64_t work = entry.work == 0 ? 0 : std::uint64_t{1} << (entry.work - 1);
    if (entry.wins_within) store(address, {attacker, *entry.wins_within}, ProofNumbers::of(Verdict::yes), work);
    if (entry.fails_within) store(address, {attacker, *entry.fails_within}, ProofNumbers::of(Verdict::no), work);
    if (entry.numbered) store(address, {attacker, *entry.numbered}, entry.numbers, work);
    return true;
}

// Takes an empty slot, or else the one that saves the least work, sparing those that a thread is visiting.
int Table::claim_slot(Bucket& bucket, Address address, Player attacker) {
    if (bucket.generation != generation_) {
        bucket.generation = generation_;
        bucket.tags.clear();
    }
    int least = std::numeric_limits<int>::max();
    for (int i = 0; i < slots; ++i) {
        const int worth = (bucket.tags[i] != 0 ? 1 : 0) * (1 + bucket.work[i] + 256 * bucket.visitors[i]);
        least = std::min(least, worth * slots + i);
    }
    const int slot = least % slots;
    bucket.tags.set(slot, tag_of(address.hash, attacker));
    bucket.work[slot] = 0;
    bucket.visitors[slot] = 0;
    bucket.plies[slot] = {.wins_within = never, .fails_within = 0, .numbered = never};
    std::copy_n(address.key, key_words_, key_at(bucket, slot));
    return slot;
}

// Starts to double when the entries that count would take half of the slots, and goes on until that is done or the cap
// is reached.
void Table::count_sampled_entry() {
    const std::size_t entries = entries_.fetch_add(sampling, std::memory_order_relaxed);
    const std::unique_lock growing(growing_, std::try_to_lock);
    if (!growing) return;
    const std::size_t size = size_.load(std::memory_order_relaxed);
    if (size == most_buckets_ || (std::has_single_bit(size) && entries < size * slots / 2)) return;

    const std::size_t half = std::bit_floor(size);
    const std::size_t new_size = std::min({size + growth_step, 2 * half, most_buckets_});
    for (std::size_t twin = size; twin < new_size; ++twin) split(twin - half, twin);
    // Until now other threads missed the entries that moved, and what they stored is out of place. Both only cost work.
    size_.store(new_size, std::memory_order_release);
}

// No other thread can reach bucket `to` yet.
void Table::split(std::size_t from, std::size_t to) {
    assert(from == to - std::bit_floor(to) && to < most_buckets_);
    Bucket& old = bucket_at(from);
    Bucket& twin = bucket_at(to);
    const Lock lock(old, shared_);
    twin.generation = generation_;
    twin.tags.clear();
    if (old.generation != generation_) return;
    twin.work = old.work;
    twin.visitors = old.visitors;
    twin.plies = old.plies;
    twin.numbers = old.numbers;
    for (int slot = 0; slot < slots; ++slot) {
        if (old.tags[slot] == 0 || index_for(hash(key_at(old, slot)), to + 1) != to) continue;
        std::copy_n(key_at(old, slot), slot_words_, key_at(twin, slot));
        twin.tags.set(slot, old.tags[slot]);
        old.tags.set(slot, 0);
    }
}

void Table::forget_numbers() {
    for (std::size_t i = 0; i < size_; ++i) {
        // An open entry stays, with its work, since a checkpoint finds the answers below by way of it.
        for (Plies& known : bucket_at(i).plies) {
            if (known.numbered != hinted) known.numbered = never;
        }
    }
}

void Table::clear() {
    // Only the first buckets can hold an old generation: a split writes the others anew.
    if (++generation_ == 0) {
        for (std::size_t i = 0; i < first_buckets_; ++i) bucket_at(i).generation = 0;
        generation_ = 1;
    }
    size_ = first_buckets_;
    entries_ = 0;
}

}  // namespace zermelo::detail
