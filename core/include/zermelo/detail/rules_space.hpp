#pragma once

#include <algorithm>
#include <tuple>

#include "zermelo/detail/expansion.hpp"
#include "zermelo/rules.hpp"

namespace zermelo::detail {

// clang-format off
template <class R> concept HasEarlyAnswer = requires { &R::early_answer; };
template <class R> concept HasCandidates = requires { &R::candidates; };
template <class R> concept HasSearchKey = requires { &R::search_key; };
template <class R> concept HasInitialNumbers = requires { &R::initial_numbers; };
template <class R> concept HasTechniques = requires { R::techniques; };
// clang-format on

// By its type: rules that are older than the hook may have another member of this name.
template <class R>
concept HasEvaluation = requires(const R& rules, const typename R::State& state) {
    { rules.evaluate(state) } -> std::same_as<Evaluation>;
};

// Rules that derive from this have usual_plies, quick_plies, allows_stealing and estimates_effort, as Knowledge
// describes them, and play_candidate, as RulesSpace does. Those of plugins may mean something else by them.
struct BuiltInKnowledge {};

template <class R>
concept HasBuiltInKnowledge = std::derived_from<R, BuiltInKnowledge>;

template <Rules R>
constexpr std::span<const Technique> techniques_of() {
    if constexpr (HasTechniques<R>) return R::techniques;
    return {};
}

// The hooks that are called under `switches`.
constexpr unsigned hooks_of(std::span<const Technique> techniques, Switches switches) {
    unsigned hooks = 0;
    for (const Technique& technique : techniques) {
        if ((switches & 1U) != 0) hooks |= technique.hooks;
        switches >>= 1;
    }
    return hooks;
}

// Only a technique makes a member of that name the hook: rules that are older than it may mean something else.
template <class R>
concept HasFeatures = (hooks_of(techniques_of<R>(), ~Switches{0}) & features_hook) != 0;

template <Rules R>
constexpr unsigned offered_hooks() {
    return (HasEarlyAnswer<R> ? early_answer_hook : 0U) | (HasCandidates<R> ? candidates_hook : 0U) |
           (HasSearchKey<R> ? search_key_hook : 0U) | (HasInitialNumbers<R> ? initial_numbers_hook : 0U) |
           (HasFeatures<R> ? features_hook : 0U);
}

template <Rules R>
constexpr std::size_t feature_words_of() {
    if constexpr (HasFeatures<R>) {
        return std::tuple_size_v<decltype(std::declval<const R&>().features({}, {}))>;
    } else {
        return 0;
    }
}

template <Rules R>
inline constexpr std::size_t identity_words = std::tuple_size_v<decltype(std::declval<const R&>().key({}))>;

template <Rules R>
constexpr std::size_t search_words() {
    if constexpr (HasSearchKey<R>) {
        return std::tuple_size_v<decltype(std::declval<const R&>().search_key({}, {}))>;
    } else {
        return identity_words<R>;
    }
}

// Rules as a search sees them: the hooks that are switched on, and defaults that know nothing for the others.
template <Rules R>
class RulesSpace {
public:
    using State = typename R::State;
    using KeyType = Key<std::max(identity_words<R>, search_words<R>())>;

    static_assert(hooks_of(techniques_of<R>(), ~Switches{0}) == offered_hooks<R>(),
                  "`techniques` must name the hooks that the rules have, all of them and no others");

    // Rules that are compiled in have been tested for cycles.
    static constexpr bool may_cycle = false;

    RulesSpace(const R& rules, Switches switches) : rules_(&rules), hooks_(hooks_of(techniques_of<R>(), switches)) {}

    static constexpr std::size_t state_bytes() { return sizeof(State); }
    static State state_of(const Position& position) { return position.as<State>(); }
    Player to_move(const State& state) const { return rules_->to_move(state); }
    State play(const State& state, Move move) const { return rules_->play(state, move); }

    std::size_t key_words() const { return (hooks_ & search_key_hook) != 0 ? search_words<R>() : identity_words<R>; }

    // Writes the first key_words() of `key`.
    template <class Words>
    void write_key(const State& state, [[maybe_unused]] Question question, Words& key) const {
        if constexpr (HasSearchKey<R>) {
            if ((hooks_ & search_key_hook) != 0) return copy_words(rules_->search_key(state, question), key);
        }
        copy_words(rules_->key(state), key);
    }

    void write_features([[maybe_unused]] const State& state, [[maybe_unused]] Question question,
                        [[maybe_unused]] std::uint64_t* words) const {
        static_assert(feature_words_of<R>() <= std::tuple_size_v<AnyKey>, "features may have at most 16 words");
        if constexpr (HasFeatures<R>) std::ranges::copy(rules_->features(state, question), words);
    }

    // `state` is unfinished, and the question has a ply left. `on_key` gets each open child as soon as it has its key,
    // so that a search can fetch the child's entry while the rest is worked out.
    template <class Words, class OnKey>
    void expand(const State& state, Question question, Expansion<Words>& expansion, OnKey on_key) const {
        expansion.children.clear();
        const Verdict wanted = verdict_of(to_move(state) == question.attacker);
        const Question next = question.next();
        if constexpr (HasCandidates<R>) {
            if ((hooks_ & candidates_hook) != 0) {
                expansion.candidates.clear();
                rules_->candidates(state, question, expansion.candidates);
                for (const Candidate& candidate : expansion.candidates) {
                    if (add_child(state, candidate, next, wanted, expansion.children, on_key)) break;
                }
                return;
            }
        }
        expansion.moves.clear();
        rules_->moves(state, expansion.moves);
        if (expansion.moves.empty()) throw PositionWithoutMoves(rules_->write_position(state));
        for (const Move move : expansion.moves) {
            if (add_child(state, Candidate{move}, next, wanted, expansion.children, on_key)) break;
        }
    }

private:
    template <std::size_t From, std::size_t To>
    static void copy_words(const Key<From>& from, Key<To>& to) {
        static_assert(From < std::tuple_size_v<AnyKey>, "a key must leave a word of AnyKey free");
        for (std::size_t i = 0; i < From; ++i) to[i] = from[i];
    }

    // Rules may save tests that their `candidates` have made already.
    State play_candidate(const State& state, Move move, [[maybe_unused]] Question question) const {
        if constexpr (HasBuiltInKnowledge<R>) return rules_->play_candidate(state, move, question);
        return play(state, move);
    }

    // Returns whether the move succeeds.
    template <class Children, class OnKey>
    [[gnu::always_inline]] bool add_child(const State& parent, const Candidate& candidate, Question question,
                                          Verdict wanted, Children& children, OnKey& on_key) const {
        Verdict verdict = candidate.verdict;
        if (verdict == Verdict::open) {
            const State state = play_candidate(parent, candidate.move, question);
            verdict = verdict_at_sight(state, question);
            if (verdict == Verdict::open) {
                auto& child = children.emplace_back(candidate.move, candidate.numbers);
                write_key(state, question, child.key);
                on_key(child);
                child.numbers = estimate(state, question, candidate.numbers);
                return false;
            }
        }
        if (verdict == wanted) children.clear();
        children.emplace_back(candidate.move, ProofNumbers::of(verdict));
        return verdict == wanted;
    }

    [[gnu::always_inline]] Verdict verdict_at_sight(const State& state, Question question) const {
        if (const std::optional<Outcome> outcome = rules_->outcome(state)) {
            return verdict_of(*outcome == win_for(question.attacker));
        }
        if (question.plies == 0) return Verdict::no;
        if constexpr (HasEarlyAnswer<R>) {
            if ((hooks_ & early_answer_hook) != 0) return rules_->early_answer(state, question);
        }
        return Verdict::open;
    }

    // Clamped, so that no estimate can pass for an answer.
    [[gnu::always_inline]] ProofNumbers estimate([[maybe_unused]] const State& state,
                                                 [[maybe_unused]] Question question, ProofNumbers numbers) const {
        if constexpr (HasInitialNumbers<R>) {
            if ((hooks_ & initial_numbers_hook) != 0) numbers = rules_->initial_numbers(state, question);
        }
        return {std::clamp(numbers.proof, 1U, ProofNumbers::largest),
                std::clamp(numbers.disproof, 1U, ProofNumbers::largest)};
    }

    const R* rules_;
    unsigned hooks_;
};

}  // namespace zermelo::detail
