#pragma once

#include <algorithm>
#include <bit>

#include "ultimate/ultimate_tempo.hpp"

// The inputs of the network that estimates Ultimate's proof numbers (docs/solvers.md). Each is a yes-or-no fact, such
// as that a cell would win its board. They only guide a search, and cannot change an answer. Stored weights depend on
// the meaning of every bit.
namespace zermelo::games {

using UltimateFeatures = Key<14>;

// Fields of bits, one after another.
class FeatureWord {
public:
    FeatureWord& places(unsigned set) { return field(set, 9); }
    FeatureWord& flag(bool holds) { return field(unsigned{holds}, 1); }
    FeatureWord& one_of(int choices, int chosen) { return field(1U << chosen, choices); }
    FeatureWord& field(unsigned bits, int width) {
        word_ |= std::uint64_t{bits} << used_;
        used_ += width;
        return *this;
    }
    std::uint64_t word() const { return word_; }

private:
    std::uint64_t word_ = 0;
    int used_ = 0;
};

// The first nine words are the boards, and the tenth is the board to play. Then come the large board's lines, and the
// kinds of move that the mover has. They show attacker and defender, not X and O, so both learn from every game.
[[gnu::always_inline]] inline UltimateFeatures features_of(const SmallBoards& small, const UltimateState& state,
                                                           Player attacker) {
    UltimateFeatures words;
    words[12] = words[13] = 0;
    for (int board = 0; board < 9; ++board)
        words[board] = std::rotl(small[state.boards[board]].features, 32 * index(attacker));

    const Player defender = opponent(attacker);
    const Nine attacker_needs = completions[state.won(attacker)] & state.winnable(attacker);
    const Nine defender_needs = completions[state.won(defender)] & state.winnable(defender);
    const Nine vital = in_every_line[state.winnable(attacker)];
    const Nine attacker_finishes = attacker_needs & state.that_are(Status::threatened, attacker);
    const Nine defender_finishes = (defender_needs & state.that_are(Status::threatened, defender)) |
                                   (vital & state.that_are(Status::spoilable, defender));
    words[10] = FeatureWord()
                    .field(lines_within[state.winnable(attacker)], 8)
                    .field(lines_within[state.winnable(defender)], 8)
                    .places(attacker_needs)
                    .places(defender_needs)
                    .places(vital)
                    .places(attacker_finishes)
                    .places(defender_finishes)
                    .flag(attacker_finishes != 0)
                    .flag(defender_finishes != 0)
                    .word();

    const bool attacking = state.mover == attacker;
    const Nine deadly = attacking ? defender_finishes : attacker_finishes;
    if (state.target == UltimateBoard::anywhere) {
        words[9] = 0;
        words[11] = FeatureWord().field(0, 48).one_of(10, std::popcount<unsigned>(state.open() & ~deadly)).word();
        return words;
    }
    const SmallBoards::Facts& facts = small[state.boards[state.target]];
    const int me = index(state.mover);
    const unsigned safe = facts.playable & (deadly != 0 ? state.open() & ~deadly : all_nine);
    // Moves that give away neither a board nor a free move lead to the longest fights.
    const unsigned quiet = safe & state.open() & ~state.that_are(Status::threatened, opponent(state.mover));
    words[9] = std::rotl(facts.features, 32 * me);
    words[11] = FeatureWord()
                    .places(only(state.target))
                    .one_of(10, std::popcount(safe))
                    .one_of(10, std::popcount(quiet))
                    .one_of(4, std::min(3, std::popcount(safe & ~state.open())))
                    .flag((safe & facts.winning[me]) != 0)
                    .flag((safe & facts.winning[me] & state.open()) != 0)
                    .flag((quiet & facts.winning[me]) != 0)
                    .flag((quiet & facts.winning[1 - me]) != 0)
                    .flag((safe & facts.spoiling[me]) != 0)
                    .flag(contains(deadly, state.target))
                    .flag(contains(attacker_needs, state.target))
                    .flag(contains(defender_needs, state.target))
                    .flag(contains(vital, state.target))
                    .word();
    return words;
}

// The last two words are for questions with a limit on the plies: each line's slack, and how the boards serve the lines
// that have the most.
inline void add_tempo_features(const UltimateTempo& tempo, const UltimateState& state, UltimateFeatures& words) {
    constexpr int levels = 8;
    constexpr int most_slack = 15;
    FeatureWord slacks;
    for (int slack = 0; slack < levels; ++slack)
        slacks.field(tempo.lines_with_slack(slack) & ~(slack + 1 < levels ? tempo.lines_with_slack(slack + 1) : 0), 8);
    words[12] = slacks.word();

    int best = 0;
    while (best < most_slack && tempo.lines_with_slack(best + 1) != 0) ++best;
    FeatureWord boards;
    boards.one_of(most_slack + 1, best);
    for (const int slack : {best, std::max(best - 1, 0), 0}) {
        const unsigned useful = tempo.useful_to(tempo.lines_with_slack(slack));
        boards.places(useful).flag((useful & state.playable_boards()) != 0);
    }
    words[13] = boards.one_of(9, std::popcount(tempo.lines_with_slack(0))).word();
}

}  // namespace zermelo::games
