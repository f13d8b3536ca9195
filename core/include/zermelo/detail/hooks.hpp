#pragma once

#include <algorithm>
#include <tuple>

#include "zermelo/rules.hpp"

// Which optional members some Rules have. Rules that are older than a member may mean something else by its name, so
// the later ones are known by their type, or by a technique that names them.
namespace zermelo::detail {

// clang-format off
template <class R> concept HasEarlyAnswer = requires { &R::early_answer; };
template <class R> concept HasCandidates = requires { &R::candidates; };
template <class R> concept HasSearchKey = requires { &R::search_key; };
template <class R> concept HasInitialNumbers = requires { &R::initial_numbers; };
template <class R> concept HasTechniques = requires { R::techniques; };
// clang-format on

template <class R>
concept HasEvaluation = requires(const R& rules, const typename R::State& state) {
    { rules.evaluate(state) } -> std::same_as<Evaluation>;
};

template <class R>
concept HasSymmetries = requires(const R& rules) {
    { rules.symmetries() } -> std::same_as<SymmetryGroup>;
};

template <class R>
concept HasRanks = requires(const R& rules, const typename R::State& state) {
    { rules.rank(state) } -> std::same_as<LayeredRank>;
};

template <class R>
concept HasDeclarations = requires(const R& rules) {
    { rules.declarations() } -> std::same_as<Declarations>;
};

template <class R>
concept HasScore = HasDeclarations<R> && requires(const R& rules, const typename R::State& state) {
    { rules.score(state) } -> std::convertible_to<int>;
};

template <class R>
concept HasScoreBounds = requires(const R& rules, const typename R::State& state) {
    { rules.score_bounds(state, Question()) } -> std::same_as<ScoreBounds>;
};

template <class R>
concept HasMarks = HasDeclarations<R> && requires(const R& rules, const typename R::State& state) {
    { rules.mark(state, Cell()) } -> std::convertible_to<char>;
    { rules.lands_on(state, Move()) } -> std::convertible_to<Cell>;
};

template <Rules R>
Declarations declarations_of([[maybe_unused]] const R& rules) {
    static_assert(
        HasDeclarations<R> ||
            !requires(R & any) {
                { any.declarations() } -> std::same_as<Declarations>;
            },
        "declarations() must be const");
    if constexpr (HasDeclarations<R>) return rules.declarations();
    return {};
}

template <Rules R>
constexpr std::span<const Technique> own_techniques_of() {
    if constexpr (HasTechniques<R>) return R::techniques;
    return {};
}

template <Rules R>
inline constexpr auto techniques_with_symmetry = [] {
    std::array<Technique, own_techniques_of<R>().size() + 1> all{};
    std::ranges::copy(own_techniques_of<R>(), all.begin());
    all.back() = {"symmetry", "searches symmetric positions once", image_hook};
    return all;
}();

template <Rules R>
constexpr std::span<const Technique> techniques_of() {
    constexpr auto uses_images = [](const Technique& own) {
        return own.name == "symmetry" || (own.hooks & image_hook) != 0;
    };
    if constexpr (HasSymmetries<R> && std::ranges::none_of(own_techniques_of<R>(), uses_images)) {
        return techniques_with_symmetry<R>;
    } else {
        return own_techniques_of<R>();
    }
}

// The hooks on which a position's children and their verdicts may rest.
inline constexpr unsigned deciding_hooks =
    early_answer_hook | candidates_hook | score_bounds_hook | play_candidate_hook | search_key_hook | image_hook;

// The hooks that are called under `switches`.
constexpr unsigned hooks_of(std::span<const Technique> techniques, Switches switches) {
    unsigned hooks = 0;
    for (const Technique& technique : techniques) {
        if ((switches & 1U) != 0) hooks |= technique.hooks;
        switches >>= 1;
    }
    return hooks;
}

// The techniques that have any of some `hooks`.
constexpr Switches switches_with(std::span<const Technique> techniques, unsigned hooks) {
    Switches switches = 0;
    for (std::size_t i = 0; i < techniques.size(); ++i)
        switches |= (techniques[i].hooks & hooks) != 0 ? Switches{1} << i : 0;
    return switches;
}

template <class R>
inline constexpr unsigned named_hooks = hooks_of(techniques_of<R>(), ~Switches{0});

template <class R, Hook Wanted>
concept Names = (named_hooks<R> & Wanted) != 0;

// The first four are known by their names alone, so a technique must name them.
template <Rules R>
constexpr bool names_its_hooks() {
    return HasEarlyAnswer<R> == Names<R, early_answer_hook> && HasCandidates<R> == Names<R, candidates_hook> &&
           HasSearchKey<R> == Names<R, search_key_hook> && HasInitialNumbers<R> == Names<R, initial_numbers_hook> &&
           (HasSymmetries<R> || !Names<R, image_hook>)&&(Names<R, score_bounds_hook> || !HasScoreBounds<R>);
}

template <Rules R>
constexpr std::size_t feature_words_of() {
    if constexpr (Names<R, features_hook>) {
        return std::tuple_size_v<decltype(std::declval<const R&>().features({}, {}))>;
    } else {
        return 0;
    }
}

// The arrays' own comparison takes twice as long for one word.
template <std::size_t Words>
bool is_less(const Key<Words>& one, const Key<Words>& other) {
    return Words == 1 ? one[0] < other[0] : one < other;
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

}  // namespace zermelo::detail
