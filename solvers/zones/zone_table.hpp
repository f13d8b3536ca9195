#pragma once

#include <bit>

#include "cells/cost.hpp"
#include "zermelo/detail/table.hpp"
#include "zones/cover.hpp"

namespace zermelo::solvers {

// Counts of nodes saturate at this.
inline constexpr std::uint32_t most_work = 1U << 31;
constexpr std::uint32_t as_work(std::uint64_t nodes) {
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(nodes, most_work));
}

// What is known of a position.
template <class Cells>
struct Finding {
    Cost cost = 1;               // 0 once the win is proved
    std::uint32_t work = 0;      // the nodes spent so far; 0 if it has not been seen
    std::uint32_t frontier = 0;  // how many of the positions that were seen below it are still open
    Move move = 0;               // of a proof where the attacker moves
    int log_size = 0;            // of a proof, as a tree
    std::uint8_t visitors = 0;
    detail::Zones<Cells> zones = {};  // of a proof

    bool is_won() const { return cost == 0; }
};

// A transposition table for the zone search. Zones are the payload of a win.
template <class Cells>
class ZoneTable {
public:
    using Stones = std::array<Cells, 2>;

    struct Key {
        std::array<std::uint64_t, sizeof(Stones) / 8> words;
        std::uint64_t hash;
    };

    ZoneTable(std::size_t bytes, bool shared) : table_(bytes, sizeof(Stones) / 8, shared, sizeof(Stones) / 8) {}

    void clear() { table_.clear(); }
    std::size_t bytes() const { return table_.bytes(); }

    // The side to move needs no bit: some cell is free, so complements overlap and stones do not.
    Key key_of(const Stones& stones, bool attacker_moves) const {
        Key key{std::bit_cast<decltype(Key::words)>(attacker_moves ? stones : Stones{~stones[0], ~stones[1]}), 0};
        key.hash = XXH3_64bits(key.words.data(), sizeof key.words);
        return key;
    }

    void prefetch(const Key& key) const { table_.prefetch(key.hash); }

    // False, with `finding` as it was, if nothing is known.
    bool find(const Key& key, Finding<Cells>& finding) const {
        ProofNumbers numbers{0, 0};
        const std::uint8_t visitors = table_.find(address_of(key), {}, numbers);
        if (numbers.proof == 0) return numbers.disproof != 0 && find_win(key, finding);
        finding.cost = numbers.proof == ProofNumbers::infinite ? hopeless : std::bit_cast<Cost>(numbers.proof);
        finding.work = std::max(numbers.disproof, 1U);
        finding.frontier = static_cast<std::uint32_t>(cost_of(static_cast<int>(numbers.proof % frontier_logs)));
        finding.visitors = visitors;
        return true;
    }

    bool find_win(const Key& key, Finding<Cells>& finding) const {
        decltype(Key::words) payload;
        const std::optional<Move> hint = table_.find_payload(address_of(key), Player::x, payload.data());
        if (!hint) return false;
        // Three nested sets fit in two: the second, and the cells that are in an odd number.
        const auto [second, odd] = std::bit_cast<Stones>(payload);
        finding = {0, 1, 0, *hint % move_limit, *hint / move_limit, 0, {second & odd, second, second | odd}};
        return true;
    }

    void enter(const Key& key, const Finding<Cells>& finding) {
        table_.enter(address_of(key), {}, numbers_of(finding));
    }

    void leave(const Key& key, const Finding<Cells>& finding) {
        if (!finding.is_won())
            return table_.leave(address_of(key), {}, numbers_of(finding), finding.work, std::nullopt);
        const auto& [first, second, third] = finding.zones.levels;
        const auto payload = std::bit_cast<decltype(Key::words)>(Stones{second, first | (third & ~second)});
        // A win is worth more than a cost, since the proof will need it.
        table_.leave_with_payload(address_of(key), {}, Verdict::yes, 4 * std::uint64_t{finding.work},
                                  finding.log_size * move_limit + finding.move, payload.data());
    }

private:
    static constexpr int move_limit = pass_move + 1;
    static constexpr std::uint32_t frontier_logs = 32 * 64;

    static detail::Table::Address address_of(const Key& key) { return {key.words.data(), key.hash}; }
    // The logarithm of the frontier takes the place of the cost's last bits.
    static ProofNumbers numbers_of(const Finding<Cells>& finding) {
        if (finding.cost == hopeless) return ProofNumbers::of(Verdict::no);
        return {std::bit_cast<std::uint32_t>(finding.cost) / frontier_logs * frontier_logs + log_of(finding.frontier),
                std::max(finding.work, 1U)};
    }

    detail::Table table_;
};

}  // namespace zermelo::solvers
