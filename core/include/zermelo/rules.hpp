#pragma once

#include <concepts>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "zermelo/outcome.hpp"
#include "zermelo/position.hpp"
#include "zermelo/question.hpp"

namespace zermelo {

// What a game's author writes: an object that holds the game's parameters, and plays on a small value-type state.
// It must have finitely many positions, and endless play is a draw. Turns need not alternate. All members may be called
// from many threads.
// clang-format off
template <class R>
concept Rules =
    std::is_trivially_copyable_v<typename R::State> && std::default_initializable<typename R::State> &&
    requires(const R& rules, const typename R::State& state, Move move, std::vector<Move>& moves,
             std::string_view text, std::optional<Player> side) {
        { rules.start() } -> std::same_as<typename R::State>;
        { rules.to_move(state) } -> std::same_as<Player>;
        // Empty while the game goes on.
        { rules.outcome(state) } -> std::same_as<std::optional<Outcome>>;
        // Appends the legal moves of an unfinished position: at least one.
        rules.moves(state, moves);
        { rules.play(state, move) } -> std::same_as<typename R::State>;
        // The identity key, a Key<N>: equal for two states exactly when they are the same position.
        { rules.key(state) } -> std::convertible_to<std::span<const std::uint64_t>>;
        { rules.write_move(move) } -> std::same_as<std::string>;
        { rules.write_position(state) } -> std::same_as<std::string>;
        // `side` is the side to move, if the user named it. Throws Error on text that is no position.
        { rules.read_position(text, side) } -> std::same_as<typename R::State>;
    };
// clang-format on

// Hooks are optional members that carry knowledge. Each is given an unfinished position and the question, with at
// least one ply left, and must apply only where its argument holds. "The mover succeeds" means that the answer
// is yes if the attacker moves, and no if the defender does.
enum Hook : unsigned {
    // Verdict early_answer(const State&, Question) const
    // The answer, where it can be seen without a search.
    early_answer_hook = 1,

    // void candidates(const State&, Question, std::vector<Candidate>&) const
    // Appends the moves worth trying, the most promising first. If the mover succeeds by any move, it must by one of
    // these.
    candidates_hook = 2,

    // Key<N> search_key(const State&, Question) const
    // Names a position that stands in for this one: it has the same side to move, and the same answer to the question.
    // What a key names must not depend on the question's plies, and no position may share it with one that follows.
    search_key_hook = 4,

    // ProofNumbers initial_numbers(const State&, Question) const
    // Guides the search, and can never change an answer.
    initial_numbers_hook = 8,

    // Key<N> features(const State&, Question) const
    // Up to 16 words of yes-or-no facts, from which `zermelo train` learns initial numbers. With weights, those take
    // the place of any others. Sums are cached word by word, so put in one word what changes together.
    features_hook = 16,
};

// A move worth trying, with what is known about the position after it.
struct Candidate {
    Move move = 0;
    Verdict verdict = Verdict::open;
    ProofNumbers numbers = {};  // initial numbers, for a game that estimates all its children in one pass
};

// What the optional member `Evaluation evaluate(const State&) const` makes of an unfinished position. It guides `play`
// where no search reaches the end, and no solver reads it.
struct Evaluation {
    static constexpr int largest = 1'000'000;

    int for_mover = 0;  // from -largest to largest; more is better
};

// What the optional member `SymmetryGroup symmetries() const` gives. With it comes
//
//   State image(const State&, int symmetry) const
//
// for each symmetry from 0 to order - 1. They form a group, so one of them is the identity. A position and its image
// have the same side to move and the same outcome, and the children of the one map to those of the other. Counts and
// tables then visit only one position of each class: the image with the least key.
struct SymmetryGroup {
    int order = 1;  // at most 4,096
};

// What the optional member `LayeredRank rank(const State&) const` gives. With it come
//
//   State unrank(LayeredRank) const                 its inverse, which must return for any rank within a layer
//   std::vector<std::uint64_t> layers() const       the size of each layer, at most 2^48
//
// Different positions have different ranks, and a move stays in its layer or goes to the next. A table then needs no
// keys, and only two layers in memory. It is fastest if the ranks in use lie close together.
struct LayeredRank {
    int layer = 0;
    std::uint64_t rank = 0;  // below the layer's size

    friend bool operator==(LayeredRank, LayeredRank) = default;
};

// A named piece of knowledge. Rules that have hooks list up to 32 in `static constexpr std::array techniques{…}`.
// A hook is called while any technique that names it is on; one that serves several asks Question::uses.
struct Technique {
    std::string_view name;
    std::string_view summary;
    unsigned hooks = 0;

    friend bool operator==(const Technique&, const Technique&) = default;
};

}  // namespace zermelo
