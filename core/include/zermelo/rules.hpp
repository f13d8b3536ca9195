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
#include "zermelo/topology.hpp"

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

// What the optional member `Declarations declarations() const` gives. It is asked once, when the game is set up.
struct Declarations {
    // A sentence or two on one line, for people.
    std::string rules = {};

    // False if every game has a winner, so that none is drawn or endless. One question then gives the value.
    bool has_draws = true;

    // Above 0 if the game has a score, and then no final score is further from 0. With it comes
    //
    //   int score(const State&) const
    //
    // which gives X's margin in a finished position: above 0 if X has won, below 0 if O has, and 0 in a draw.
    int most_score = 0;

    // The cells, their names and their layout, for pictures. It needs no lines. With any cells come
    //
    //   char mark(const State&, Cell) const         'X', 'O', '.' for a free cell, or another printable character
    //   Cell lands_on(const State&, Move) const     where a legal move is shown, or -1 for nowhere
    Board board = {};

    // The bytes of a file from `zermelo train`, which then guide every search. They must last for ever.
    std::string_view weights = {};
};

// Hooks are optional members that carry knowledge. Each is given an unfinished position and the question, with at
// least one ply left, and must apply only where its argument holds. "The mover succeeds" means that the answer
// is yes if the attacker moves, and no if the defender does.
enum Hook : unsigned {
    // Verdict early_answer(const State&, Question) const
    // The answer, where it can be seen without a search. It is never asked a question that is scored.
    early_answer_hook = 1,

    // void candidates(const State&, Question, std::vector<Candidate>&) const
    // Appends the moves worth trying, the most promising first. If the mover succeeds by any move, it must by one of
    // these.
    candidates_hook = 2,

    // Key<N> search_key(const State&, Question) const
    // Names a position that stands in for this one: it has the same side to move, and the same answer to the question.
    // What a key names must not depend on the question's plies or margin, and no position may share it with one that
    // follows.
    search_key_hook = 4,

    // ProofNumbers initial_numbers(const State&, Question) const
    // Guides the search, and can never change an answer.
    initial_numbers_hook = 8,

    // Key<N> features(const State&, Question) const
    // Up to 16 words of yes-or-no facts, from which `zermelo train` learns initial numbers. With weights, those take
    // the place of any others. Sums are cached word by word, so put in one word what changes together.
    features_hook = 16,

    // ScoreBounds score_bounds(const State&, Question) const
    // Bounds on X's final score with best play, which serve questions about wins too. It may work out only the bound
    // that would answer the question.
    score_bounds_hook = 32,

    // The images of SymmetryGroup: a search takes the least key among them. Rules that have symmetries get a technique
    // "symmetry" with this hook, unless one of their own has that name or this hook.
    image_hook = 64,

    // QuestionFraming framing(const State&, Question) const
    // It is asked once, about the position at which a search starts.
    framing_hook = 128,

    // State play_candidate(const State&, Move, Question) const
    // Plays a move that `candidates` has left open, and may skip the tests that were made there.
    play_candidate_hook = 256,
};

// What helps to choose the questions about a position.
struct QuestionFraming {
    // A limit that asks the same as the question's own. If several limits do, always naming the same one lets the table
    // answer them all.
    int plies = Question::unlimited;
    // True only if the mover either wins, or has no move that loses, as by strategy stealing.
    bool allows_stealing = false;
    // The limit up to which a win is likely to be found far sooner than the value. It only guides, and so is read
    // whichever techniques are on.
    int quick_plies = 0;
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
// have the same side to move, outcome and score, and the children of the one map to those of the other. Searches,
// counts and tables then visit only one position of each class. Where images seldom meet, the optional member
//
//   bool is_opening(const State&) const
//
// saves a search the work of making them: it does so only while that is true.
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
