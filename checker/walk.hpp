#pragma once

#include <fmt/format.h>
#include <tsl/robin_map.h>
#include <xxhash.h>

#include <deque>
#include <limits>
#include <unordered_map>

#include "checker.hpp"
#include "plain_rules.hpp"
#include "zermelo/detail/search_path.hpp"
#include "zone_walk.hpp"

namespace zermelo::checker {

// Reads the steps of a proof, and plays along. No position comes from the file: each is made here, by a legal move or
// a tested symmetry. A position is known only once all below it has been checked, so no argument can be circular. The
// exception is a claim that endless play meets. There a position may be known first and shown later, since it is enough
// that the attacker cannot break out of the set of those positions.
template <class PlainRules>
class Walk {
public:
    using State = typename PlainRules::State;

    static constexpr bool cites_hooks = requires { typename PlainRules::Citation; };

    // How the claim was shown at a position. `move` is the prover's, where it is to move.
    struct Shown {
        int plies;
        Code move;
    };

    // It keeps the lists of the witnesses that are met within `kept_plies`, for a strategy to follow.
    Walk(const PlainRules& rules, proof::Reader& reader, std::size_t memory, std::optional<std::size_t> kept_plies)
        : rules_(rules),
          reader_(reader),
          memory_(memory),
          kept_plies_(kept_plies.value_or(0)),
          keeps_strategy_(kept_plies) {
        shown_.max_load_factor(0.9F);
    }

    // Throws Rejection unless the next steps show the claim.
    void check(const State& start, Claim claim) {
        shown_.clear();
        witnesses_.clear();
        zones_.reset();
        visit(start, claim, 0);
        for (; !deferred_.empty(); deferred_.pop_front()) {
            const std::uint64_t step = reader_.read(first_move + most_code);
            require(step >= first_move || step == static_cast<std::uint64_t>(Step::replies),
                    "a position that was left for later has no moves");
            take(step, deferred_.front(), claim, 0);
            if (step >= first_move)
                shown_[key_of(deferred_.front(), claim)].move = static_cast<Code>(step - first_move);
            memory_ += overhead + sizeof(State);
        }
    }

    // Null unless the latest claim is known there: a win in no more plies, or a failure in no fewer.
    const Shown* find(const State& state, Claim claim) const {
        if (cites_hooks && (claim.plies == 0 || rules_.outcome(state))) return nullptr;
        const auto found = shown_.find(key_of(state, claim));
        if (found == shown_.end()) return nullptr;
        const int plies = found->second.plies;
        return (claim.wins ? plies <= claim.plies : plies >= claim.plies) ? &found->second : nullptr;
    }

    const Witness* find_witness(const State& state) const {
        const auto found = witnesses_.find(rules_.key(state));
        return found != witnesses_.end() ? &found->second : nullptr;
    }

    // Whether the prover is to move, and can end the game as it wishes by `move`.
    bool ends_well(const State& state, Code move, Claim claim) const {
        if (rules_.outcome(state) || claim.plies == 0 || state.mover != claim.prover()) return false;
        if (!rules_.is_legal(state, move)) return false;
        const State end = rules_.play(state, move);
        const std::optional<Outcome> outcome = rules_.outcome(end);
        return outcome && rules_.meets(end, *outcome, claim);
    }

    const std::vector<CellMap>& symmetries() const { return symmetries_; }
    std::uint64_t nodes() const { return nodes_; }
    bool allows_endless_play() const { return allows_endless_play_; }

    // After `moves` from a position at which the proof has entered zones. The prover is to move, and cannot win at
    // once.
    Code move_by_zones(const State& entry, std::span<const Code> moves) const {
        if constexpr (has_zones) return zones_->move_after(entry, moves);
        return 0;
    }

private:
    friend class ZoneWalk<PlainRules, Walk>;

    static constexpr bool has_zones = requires { typename PlainRules::Cells; };

    using KeyType = decltype(std::declval<PlainRules>().key(std::declval<State>()));

    struct KeyHash {
        std::size_t operator()(const KeyType& key) const { return XXH3_64bits(&key, sizeof key); }
    };

    static constexpr std::size_t overhead = 96;  // of an allocation, in bytes
    static constexpr std::uint64_t most_code = std::numeric_limits<Code>::max();
    static constexpr auto first_move = static_cast<std::uint64_t>(Step::move);

    KeyType key_of(const State& state, [[maybe_unused]] Claim claim) const {
        if constexpr (cites_hooks) return rules_.key(state, claim);
        return rules_.key(state);
    }

    void visit(const State& state, Claim claim, std::size_t depth) {
        if (const std::optional<Outcome> outcome = rules_.outcome(state))
            return require(rules_.meets(state, *outcome, claim), "a game ends against the claim");
        if (claim.plies == 0) return require(!claim.wins, "the plies run out before the win");
        require(depth < detail::max_plies, "a line of play is over the limit of 1,000 plies");
        ++nodes_;
        const std::uint64_t step = reader_.read(first_move + most_code);
        if (step != static_cast<std::uint64_t>(Step::symmetry)) return take(step, state, claim, depth);
        const State image = rules_.mapped(state, read_symmetry());
        take(reader_.read(first_move + most_code), image, claim, depth);
    }

    void take(std::uint64_t step, const State& state, Claim claim, std::size_t depth) {
        if (step >= first_move) return take_move(static_cast<Code>(step - first_move), state, claim, depth);
        switch (const auto kind = static_cast<Step>(step); kind) {
            case Step::replies: return take_replies(std::nullopt, state, claim, depth);
            case Step::threat: return take_replies(static_cast<Code>(reader_.read(most_code)), state, claim, depth);
            case Step::known:
                return require(find(state, claim) != nullptr, "a link names a position that is not proved");
            case Step::later: return defer(state, claim);
            case Step::zones: return take_zones(state, claim, depth);
            case Step::hooks: return take_hooks(state, claim, depth);
            default: return take_witness(kind, state, claim, depth);
        }
    }

    void defer(const State& state, Claim claim) {
        require(claim.is_met_by_endless_play(), "endless play does not meet the claim");
        allows_endless_play_ = true;
        remember(state, claim, 0);
        take_memory(sizeof(State));
        deferred_.push_back(state);
    }

    void take_hooks(const State& state, Claim claim, std::size_t depth) {
        require(cites_hooks, "a hook is cited, but none is named as trusted");
        if constexpr (cites_hooks) {
            const auto [success, open] = rules_.cite(state, claim);
            require(success.has_value() == (state.mover == claim.prover()), "the hooks do not say what is cited");
            for (const Code reply : success ? Codes() : open) visit(rules_.play(state, reply), claim.next(), depth + 1);
            remember(state, claim, 0);
        }
    }

    // They show that the prover wins, in any number of plies.
    void take_zones(const State& state, Claim claim, std::size_t depth) {
        require(!claim.wins || claim.plies == Question::unlimited, "zones set no limit on the plies");
        if constexpr (has_zones) {
            const std::size_t first_stones = state.stones[index(claim.prover())].count() - depth / 2;
            if (!zones_)
                zones_.emplace(rules_, claim.prover(), *this, keeps_strategy_ ? first_stones + kept_plies_ / 2 + 2 : 0);
            zones_->check(state);
            if (depth <= kept_plies_ && witnesses_.emplace(rules_.key(state), Witness{Step::zones}).second)
                take_memory(sizeof(KeyType) + sizeof(Witness));
        }
        require(has_zones, "this game has no zones");
    }

    void take_witness(Step kind, const State& state, Claim claim, std::size_t depth) {
        require(is_witness(kind), "a step is of no kind that can stand there");
        Witness witness{kind};
        if (has_list(kind)) witness.cells.resize(reader_.read(rules_.mapped_cells()));
        for (Code& cell : witness.cells) cell = static_cast<Code>(reader_.read(rules_.mapped_cells() - 1));
        require(rules_.holds(witness, state, claim), "a witness is false");
        if (!witness.cells.empty() && depth <= kept_plies_ && witnesses_.emplace(rules_.key(state), witness).second)
            take_memory(sizeof(KeyType) + sizeof witness + sizeof(Code) * witness.cells.size());
    }

    void take_move(Code move, const State& state, Claim claim, std::size_t depth) {
        require(state.mover == claim.prover(), "the opponent has one move, where all are needed");
        require(rules_.is_legal(state, move), "a move is illegal");
        const State next = rules_.play(state, move);
        visit(next, claim.next(), depth + 1);
        if (!rules_.outcome(next)) remember(state, claim, move);
    }

    // A reply that lets the prover end the game by its `threat` needs no steps.
    void take_replies(std::optional<Code> threat, const State& state, Claim claim, std::size_t depth) {
        require(state.mover != claim.prover(), "the prover's move is missing");
        const Codes replies = rules_.moves(state);
        require(!replies.empty(), "a position has neither an outcome nor a move");
        for (const Code reply : replies) {
            const State next = rules_.play(state, reply);
            if (!threat || !ends_well(next, *threat, claim.next())) visit(next, claim.next(), depth + 1);
        }
        remember(state, claim, 0);
    }

    const CellMap& read_symmetry() {
        require(rules_.mapped_cells() > 0, "this game has no symmetries");
        if (const std::uint64_t number = reader_.read(symmetries_.size()); number > 0) return symmetries_[number - 1];
        CellMap images(rules_.mapped_cells());
        for (std::uint16_t& image : images) image = static_cast<std::uint16_t>(reader_.read(images.size() - 1));
        require(rules_.is_symmetry(images), "a permutation is no symmetry of the board");
        take_memory(2 * images.size());
        return symmetries_.emplace_back(std::move(images));
    }

    void take_memory(std::size_t bytes) {
        if (memory_ < table_bytes() + overhead + bytes) throw OutOfMemory();
        memory_ -= overhead + bytes;
    }

    void remember(const State& state, Claim claim, Code move) {
        // As the table doubles, the old one and the new are both there.
        const bool may_grow = 10 * (shown_.size() + 8) >= 9 * shown_.bucket_count();
        if (may_grow && 3 * table_bytes() > memory_) throw OutOfMemory();
        const auto [place, is_new] = shown_.try_emplace(key_of(state, claim), Shown{claim.plies, move});
        if (!is_new && find(state, claim) == nullptr) place.value() = {claim.plies, move};
    }

    std::size_t table_bytes() const { return shown_.bucket_count() * (8 + sizeof(KeyType) + sizeof(Shown)); }

    void require(bool holds, const char* fault) const {
        if (!holds) throw Rejection(fmt::format("at node {}, {}.", nodes_, fault));
    }

    const PlainRules& rules_;
    proof::Reader& reader_;
    std::size_t memory_;  // less what all but `shown_` take
    std::size_t kept_plies_;
    bool keeps_strategy_;
    bool allows_endless_play_ = false;
    std::uint64_t nodes_ = 0;
    tsl::robin_map<KeyType, Shown, KeyHash> shown_;
    std::unordered_map<KeyType, Witness, KeyHash> witnesses_;
    std::deque<State> deferred_;
    std::vector<CellMap> symmetries_;
    std::optional<std::conditional_t<has_zones, ZoneWalk<PlainRules, Walk>, int>> zones_;
};

}  // namespace zermelo::checker
