#pragma once

#include <fmt/format.h>
#include <tsl/robin_map.h>
#include <xxhash.h>

#include <cstring>
#include <deque>
#include <limits>
#include <unordered_map>

#include "checker.hpp"
#include "plain_rules.hpp"
#include "zermelo/detail/search_path.hpp"
#include "zone_walk.hpp"

namespace zermelo::checker {

// Reads the steps of one part of a proof, and plays along. No position comes from the steps: each is made here, by a
// legal move or a tested symmetry. A position is known only once all below it has been checked, so no argument can be
// circular. The exception is a claim that endless play meets. There a position may be known first and shown later,
// since it is enough that the attacker cannot break out of the set of those positions.
template <class PlainRules>
class Walk {
public:
    using State = typename PlainRules::State;

    static constexpr bool cites_hooks = requires { typename PlainRules::Hooked; };

    // How the claim was shown at a position. `move` is the prover's, where it is to move.
    struct Shown {
        int plies;
        Code move;
    };

    // It keeps the lists of the witnesses that the request's moves could reach, for a strategy to follow.
    Walk(const PlainRules& rules, proof::Part& part, const Request& request)
        : rules_(rules),
          part_(part),
          reader_(part.reader),
          start_(rules.read(part.header.position, part.header.mover)),
          memory_(request.memory),
          kept_plies_(request.moves ? request.moves->size() : 0),
          keeps_strategy_(request.moves) {
        shown_.max_load_factor(0.9F);
        take_memory(part.bytes.size());
    }

    // Whether the next steps show the claim at the part's position. If not, the part has ended. Throws Rejection.
    bool check(Claim claim) {
        shown_.clear();
        cited_.clear();
        witnesses_.clear();
        zones_.reset();
        try {
            visit(start_, claim, 0);
            for (; !deferred_.empty(); deferred_.pop_front()) take_deferred(deferred_.front(), claim);
        } catch (const EndOfPart&) {
            return false;
        }
        if (claim.plies == 0 || rules_.outcome(start_)) return true;
        add_lemma(start_, claim);
        own_lemmas_.push_back(lemma_of(start_, claim));
        return true;
    }

    void report(CheckedPart& checked) {
        checked.nodes = nodes_;
        checked.allows_draws = checked.allows_draws || allows_endless_play_;
        std::sort(lemmas_.begin(), lemmas_.end());
        lemmas_.shrink_to_fit();
        checked.lemmas = std::move(lemmas_);
        std::sort(own_lemmas_.begin(), own_lemmas_.end());
        checked.own_lemmas = std::move(own_lemmas_);
        checked.citations = std::move(citations_);
    }

    // Null unless the latest claim is known there.
    const Shown* find(const State& state, Claim claim) const {
        if (cites_hooks && (claim.plies == 0 || rules_.outcome(state))) return nullptr;
        const auto found = shown_.find(key_of(state, claim));
        return found != shown_.end() && claim.follows_from(found->second.plies) ? &found->second : nullptr;
    }

    // Null unless a lemma has been cited for the latest claim there.
    const Citation* find_citation(const State& state, Claim claim) const {
        if (cited_.empty() || claim.plies == 0 || rules_.outcome(state)) return nullptr;
        const auto found = cited_.find(key_of(state, claim));
        const Citation* citation = found != cited_.end() ? &citations_[found->second] : nullptr;
        return citation != nullptr && citation->lemma.implies(lemma_of(state, claim)) ? citation : nullptr;
    }

    bool shows(const Lemma& lemma) const {
        return std::ranges::any_of(lemmas_, [&](const Lemma& own) { return own.implies(lemma); });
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

    const State& start() const { return start_; }
    const std::vector<CellMap>& symmetries() const { return symmetries_; }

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

    // A part may end before any node. What it has shown until then stands.
    class EndOfPart : public std::exception {};

    static constexpr std::size_t overhead = 96;  // of an allocation, in bytes
    static constexpr std::uint64_t most_code = std::numeric_limits<Code>::max();
    static constexpr auto first_move = static_cast<std::uint64_t>(Step::move);

    KeyType key_of(const State& state, [[maybe_unused]] Claim claim) const {
        if constexpr (cites_hooks) return rules_.key(state, claim);
        return rules_.key(state);
    }

    Lemma lemma_of(const State& state, Claim claim) const {
        const KeyType key = key_of(state, claim);
        Lemma::Words words((sizeof key + 7) / 8);
        std::memcpy(words.data(), &key, sizeof key);
        // A line game's key leaves out the mover, since that follows from the stones within one part.
        return {std::move(words), cites_hooks ? Player::x : state.mover, claim};
    }

    void visit(const State& state, Claim claim, std::size_t depth) {
        if (const std::optional<Outcome> outcome = rules_.outcome(state))
            return require(rules_.meets(state, *outcome, claim), "a game ends against the claim");
        if (claim.plies == 0) return require(!claim.wins, "the plies run out before the win");
        require(depth < detail::max_plies, "a line of play is over the limit of 1,000 plies");
        if (reader_.is_at_end()) throw EndOfPart();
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
            case Step::lemma: return cite(state, claim);
            case Step::later: return defer(state, claim);
            case Step::zones: return take_zones(state, claim, depth);
            case Step::hooks: return take_hooks(state, claim, depth);
            default: return take_witness(kind, state, claim, depth);
        }
    }

    void cite(const State& state, Claim claim) {
        const std::uint64_t back = reader_.read(most_code);
        require(back > 0 && back <= part_.number, "the part that is cited is not an earlier one");
        const std::size_t part = part_.number - back;
        if (const Citation* same = find_citation(state, claim); same != nullptr && same->part == part) return;
        cited_[key_of(state, claim)] = citations_.size();
        take_memory(3 * citations_.emplace_back(Citation{lemma_of(state, claim), part}).lemma.bytes());
    }

    void defer(const State& state, Claim claim) {
        require(claim.is_met_by_endless_play(), "endless play does not meet the claim");
        allows_endless_play_ = true;
        take_memory(sizeof(State));
        deferred_.push_back(state);
        remember(state, claim, 0, nodes_);
    }

    void take_deferred(const State& state, Claim claim) {
        const std::uint64_t step = reader_.read(first_move + most_code);
        require(step >= first_move || step == static_cast<std::uint64_t>(Step::replies),
                "a position that was left for later has no moves");
        take(step, state, claim, 0);
        if (step >= first_move) shown_[key_of(state, claim)].move = static_cast<Code>(step - first_move);
        memory_.release(overhead + sizeof(State));
    }

    void take_hooks(const State& state, Claim claim, std::size_t depth) {
        require(cites_hooks, "a hook is cited, but none is named as trusted");
        if constexpr (cites_hooks) {
            const std::uint64_t node = nodes_;
            const auto [success, open] = rules_.cite(state, claim);
            require(success.has_value() == (state.mover == claim.prover()), "the hooks do not say what is cited");
            for (const Code reply : success ? Codes() : open) visit(rules_.play(state, reply), claim.next(), depth + 1);
            remember(state, claim, 0, node);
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
        const std::uint64_t node = nodes_;
        const State next = rules_.play(state, move);
        visit(next, claim.next(), depth + 1);
        if (!rules_.outcome(next)) remember(state, claim, move, node);
    }

    // A reply that lets the prover end the game by its `threat` needs no steps.
    void take_replies(std::optional<Code> threat, const State& state, Claim claim, std::size_t depth) {
        require(state.mover != claim.prover(), "the prover's move is missing");
        const Codes replies = rules_.moves(state);
        require(!replies.empty(), "a position has neither an outcome nor a move");
        const std::uint64_t node = nodes_;
        for (const Code reply : replies) {
            const State next = rules_.play(state, reply);
            if (!threat || !ends_well(next, *threat, claim.next())) visit(next, claim.next(), depth + 1);
        }
        remember(state, claim, 0, node);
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

    void take_memory(std::size_t bytes) { memory_.add(overhead + bytes); }

    // `node` is the position's number. Nothing is a lemma while it may rest on a position that is left for later.
    void remember(const State& state, Claim claim, Code move, std::uint64_t node) {
        if (10 * (shown_.size() + 8) >= 9 * shown_.bucket_count()) grow();
        const auto [place, is_new] = shown_.try_emplace(key_of(state, claim), Shown{claim.plies, move});
        if (!is_new && find(state, claim) == nullptr) place.value() = {claim.plies, move};
        const std::optional<std::uint64_t> least = part_.header.lemma_nodes;
        if (least && nodes_ - node >= *least && deferred_.empty()) add_lemma(state, claim);
    }

    void add_lemma(const State& state, Claim claim) {
        memory_.add(2 * lemmas_.emplace_back(lemma_of(state, claim)).bytes());
    }

    // As the table doubles, the old one and the new are both there.
    void grow() {
        constexpr std::size_t bucket_bytes = 8 + sizeof(KeyType) + sizeof(Shown);
        const std::size_t old = shown_.bucket_count();
        const std::size_t buckets = std::max<std::size_t>(2 * old, 16);
        memory_.add(buckets * bucket_bytes);
        shown_.rehash(buckets);
        memory_.release(old * bucket_bytes);
    }

    void require(bool holds, const char* fault) const {
        if (holds) return;
        const std::string part = part_.number == 0 ? "" : fmt::format(" of part {}", part_.number + 1);
        throw Rejection(fmt::format("at node {}{}, {}.", nodes_, part, fault));
    }

    const PlainRules& rules_;
    const proof::Part& part_;
    proof::Reader& reader_;
    State start_;
    Reservation memory_;
    std::size_t kept_plies_;
    bool keeps_strategy_;
    bool allows_endless_play_ = false;
    std::uint64_t nodes_ = 0;
    tsl::robin_map<KeyType, Shown, KeyHash> shown_;
    std::unordered_map<KeyType, Witness, KeyHash> witnesses_;
    std::deque<State> deferred_;
    std::vector<Lemma> lemmas_, own_lemmas_;
    std::vector<Citation> citations_;
    std::unordered_map<KeyType, std::size_t, KeyHash> cited_;  // the place of the latest among those
    std::vector<CellMap> symmetries_;
    std::optional<std::conditional_t<has_zones, ZoneWalk<PlainRules, Walk>, int>> zones_;
};

}  // namespace zermelo::checker
