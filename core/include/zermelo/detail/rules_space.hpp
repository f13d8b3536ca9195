#pragma once

#include <algorithm>

#include "zermelo/detail/ends.hpp"
#include "zermelo/detail/expansion.hpp"
#include "zermelo/detail/hooks.hpp"

namespace zermelo::detail {

// Rules as a search sees them: the hooks that are switched on, and defaults that know nothing for the others.
template <Rules R>
class RulesSpace {
public:
    using State = typename R::State;
    using KeyType = Key<std::max(identity_words<R>, search_words<R>())>;

    static_assert(names_its_hooks<R>(),
                  "`techniques` must name the hooks that the rules have, all of them and no others");

    // Rules that are compiled in have been tested for cycles.
    static constexpr bool may_cycle = false;
    // Whether a child's features cost less than waiting for the table to say that they are not needed.
    static constexpr bool has_cheap_features = Names<R, features_hook>;

    RulesSpace(const R& rules, const Declarations& declared, Switches switches)
        : rules_(&rules), declared_(&declared), hooks_(hooks_of(techniques_of<R>(), switches)) {}

    static constexpr std::size_t state_bytes() { return sizeof(State); }
    static State state_of(const Position& position) { return position.as<State>(); }
    Player to_move(const State& state) const { return rules_->to_move(state); }
    State play(const State& state, Move move) const { return rules_->play(state, move); }

    std::size_t key_words() const { return (hooks_ & search_key_hook) != 0 ? search_words<R>() : identity_words<R>; }

    // Writes the first key_words() of `key`.
    template <class Words>
    [[gnu::always_inline]] void write_key(const State& state, [[maybe_unused]] Question question, Words& key) const {
        if constexpr (HasSearchKey<R>) {
            const auto key_of = [&](const State& image) { return rules_->search_key(image, question); };
            if ((hooks_ & search_key_hook) != 0) return copy_words(least_key(state, key_of), key);
        }
        copy_words(least_key(state, [&](const State& image) { return rules_->key(image); }), key);
    }

    QuestionFraming framing([[maybe_unused]] const State& state, Question question) const {
        if constexpr (Names<R, framing_hook>) return rules_->framing(state, question);
        return {question.plies};
    }

    [[gnu::always_inline]] void write_features([[maybe_unused]] const State& state, [[maybe_unused]] Question question,
                                               [[maybe_unused]] std::uint64_t* words) const {
        static_assert(feature_words_of<R>() <= std::tuple_size_v<AnyKey>, "features may have at most 16 words");
        if constexpr (Names<R, features_hook>) new (words) auto(rules_->features(state, question));
    }

    // `state` is unfinished, and the question has a ply left. `on_key` gets each open child and its state as soon as it
    // has its key, so that a search can fetch the child's entry while the rest is worked out.
    template <class Words, class OnKey>
    void expand(const State& state, Question question, Expansion<Words>& expansion, const OnKey& on_key) const {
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

    [[gnu::always_inline]] auto least_key(const State& state, const auto& key_of) const {
        if constexpr (HasSymmetries<R>) {
            if ((hooks_ & image_hook) != 0 && is_opening(state)) return least_key_of_images(state, key_of);
        }
        return key_of(state);
    }

    auto least_key_of_images(const State& state, const auto& key_of) const {
        auto least = key_of(rules_->image(state, 0));
        for (int i = 1, order = rules_->symmetries().order; i < order; ++i) {
            const auto key = key_of(rules_->image(state, i));
            least = is_less(key, least) ? key : least;
        }
        return least;
    }

    bool is_opening([[maybe_unused]] const State& state) const {
        if constexpr (requires { rules_->is_opening(state); }) return rules_->is_opening(state);
        return true;
    }

    [[gnu::always_inline]] State play_candidate(const State& state, Move move,
                                                [[maybe_unused]] Question question) const {
        if constexpr (Names<R, play_candidate_hook>) {
            if ((hooks_ & play_candidate_hook) != 0 && (hooks_ & candidates_hook) != 0)
                return rules_->play_candidate(state, move, question);
        }
        return play(state, move);
    }

    // Returns whether the move succeeds.
    template <class Children, class OnKey>
    [[gnu::always_inline]] bool add_child(const State& parent, const Candidate& candidate, Question question,
                                          Verdict wanted, Children& children, const OnKey& on_key) const {
        Verdict verdict = candidate.verdict;
        if (verdict == Verdict::open) {
            const State state = play_candidate(parent, candidate.move, question);
            verdict = verdict_at_sight(state, question);
            if (verdict == Verdict::open) {
                auto& child = children.emplace_back(candidate.move, candidate.numbers);
                write_key(state, question, child.key);
                on_key(child, state);
                child.numbers = estimate(state, question, candidate.numbers);
                return false;
            }
        }
        if (verdict == wanted) children.clear();
        children.emplace_back(candidate.move, ProofNumbers::of(verdict));
        return verdict == wanted;
    }

    [[gnu::always_inline]] Verdict verdict_at_sight(const State& state, Question question) const {
        if (const std::optional<Outcome> outcome = rules_->outcome(state))
            return verdict_at_end(state, *outcome, question);
        if (question.plies == 0) return Verdict::no;
        if constexpr (Names<R, score_bounds_hook>) {
            if ((hooks_ & score_bounds_hook) != 0) {
                const ScoreBounds bounds = rules_->score_bounds(state, question);
                if (const char* flaw = flaw_in_bounds(*declared_, bounds))
                    refuse_end(rules_->write_position(state), flaw);
                const bool is_met = question.is_met_by(bounds.least);
                // Bounds do not tell how soon.
                if (is_met == question.is_met_by(bounds.most) && (!is_met || question.plies == Question::unlimited))
                    return verdict_of(is_met);
            }
        }
        if constexpr (HasEarlyAnswer<R>) {
            if ((hooks_ & early_answer_hook) != 0)
                return question.is_scored ? verdict_by_winner(state, question) : rules_->early_answer(state, question);
        }
        return Verdict::open;
    }

    Verdict verdict_at_end(const State& state, Outcome outcome, Question question) const {
        int score = sign_of(outcome);
        if constexpr (HasScore<R>) {
            if (question.is_scored) score = rules_->score(state);
        }
        return detail::verdict_at_end(*declared_, outcome, score, question,
                                      [&] { return rules_->write_position(state); });
    }

    // The side that needs to be ahead fails if it cannot win, and succeeds by a win if one point is enough.
    Verdict verdict_by_winner(const State& state, Question question) const {
        const bool attacker_leads = question.margin > 0;
        const Player leader = attacker_leads ? question.attacker : opponent(question.attacker);
        const Verdict wins = rules_->early_answer(state, {leader, Question::unlimited, question.switches});
        if (wins == Verdict::no) return verdict_of(!attacker_leads);
        return wins == Verdict::yes && question.margin == (attacker_leads ? 1 : 0) ? verdict_of(attacker_leads)
                                                                                   : Verdict::open;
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
    const Declarations* declared_;
    unsigned hooks_;
};

}  // namespace zermelo::detail
