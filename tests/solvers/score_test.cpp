// Scores on seeded random games, against plain value iteration.

#include <gtest/gtest.h>

#include "checker.hpp"
#include "look/analysis.hpp"
#include "proof/prover.hpp"
#include "support/catalogue.hpp"
#include "support/maze.hpp"
#include "support/proofs.hpp"
#include "zermelo/detail/game_of.hpp"
#include "zermelo/detail/move_list.hpp"

namespace zermelo::test {
namespace {

// A maze whose ends have scores of up to `most`. Without cycles it has only the doors that lead forward.
class ScoredMaze : public Maze {
public:
    static constexpr int rooms = 40;

    ScoredMaze(unsigned seed, int most, bool with_cycles) : Maze(seed, rooms), most_(most), with_cycles_(with_cycles) {}

    Declarations declarations() const { return {.most_score = most_}; }
    int score(State at) const { return detail::sign_of(outcome(at).value()) * (1 + at * 7919 % most_); }

    void moves(State at, std::vector<Move>& moves) const {
        Maze::moves(at, moves);
        std::erase_if(moves, [&](Move door) { return !with_cycles_ && door <= at; });
        if (moves.empty()) moves.push_back(at + 1);
    }

    // What each room is worth if play is cut off, with a score of 0, after more plies than there are rooms.
    std::vector<int> values() const {
        std::vector<int> now(rooms);
        for (int plies = 0; plies <= rooms; ++plies) {
            const std::vector<int> later = now;
            for (int at = 0; at < rooms; ++at) {
                std::vector<Move> doors;
                if (!outcome(at)) moves(at, doors);
                for (Move& door : doors) door = later[door];
                now[at] = outcome(at)                ? score(at)
                          : to_move(at) == Player::x ? std::ranges::max(doors)
                                                     : std::ranges::min(doors);
            }
        }
        return now;
    }

private:
    int most_;
    bool with_cycles_;
};

// Empty if the proof is rejected. Its claims are off by `error`.
std::optional<ScoreBounds> checked_score(solvers::Search& search, const solvers::Proved& proved, int error = 0) try {
    const Game& game = search.game();
    const Position start = game.start(std::nullopt);
    const solvers::ProofOptions options{.memory = 1 << 20, .sizes = {.positions = 4, .lemma_nodes = 1}};
    std::vector<PlainProof> parts = parts_of(proof_file(search, start, proved, options));
    for (PlainProof& part : parts) {
        for (proof::Claim& claim : part.header.claims) claim.margin = claim.margin.value() + error;
    }
    const detail::Recipe recipe{{{"maze", ""}, nullptr, {}, "a test"}, {"maze", {}}, {}};
    checker::FreeMemory memory = 1 << 24;
    checker::Join join(parts.front().header.claims, memory);
    for (std::size_t i = 0; i < parts.size(); ++i) {
        proof::Part part(parts[i].file(), i);
        join.add(checker::check_part(part, {parts.front().header, recipe, game, memory}));
    }
    return join.conclude().score;
} catch (const proof::Rejection&) {
    return std::nullopt;
}

void expect_true_scores(unsigned seed, solvers::Solver solver, bool with_cycles) {
    SCOPED_TRACE(testing::Message() << seed << ' ' << name(solver));
    const ScoredMaze maze(seed, std::array{1, 9, ScoreBounds::largest}[seed % 3], with_cycles);
    const GameOf<ScoredMaze> game("maze", maze);
    const std::vector<int> values = maze.values();
    const Position start = game.start(std::nullopt);
    const auto search =
        make_search(game, {.solver = solver, .threads = seed % 5 == 0 ? 3 : 1, .memory = 16 << 20, .grain = 1});
    // Questions about wins and about scores must not disturb each other.
    EXPECT_EQ(detail::sign_of(solve(*search, start, solvers::Goal::distance).proved.outcome().value()),
              std::clamp(values[0], -1, 1));

    const solvers::Result result = solve(*search, start, solvers::Goal::score);
    ASSERT_EQ(result.proved.exact_score(), values[0]);
    for (const Move room : result.line) EXPECT_EQ(values[room], values[0]);
    EXPECT_TRUE(values[0] == 0 || maze.outcome(result.line.back()));
    EXPECT_EQ(checked_score(*search, result.proved), result.proved.score);
    for (const int error : {-1, 1}) EXPECT_EQ(checked_score(*search, result.proved, error), std::nullopt);

    for (const std::uint64_t nodes : {std::uint64_t{seed}, solvers::without_end}) {
        search->clear();
        solvers::Budget budget({.nodes = nodes});
        for (const solvers::MoveValue& move : solvers::analyze(*search, start, solvers::Goal::score, budget).moves) {
            const auto [least, most] = move.proved.score.value();
            EXPECT_TRUE(least <= values[move.move] && values[move.move] <= most &&
                        (!move.is_best || values[move.move] == values[0]));
            EXPECT_TRUE(nodes == seed || (least == most && move.is_best == (least == values[0])));
        }
    }
}

TEST(Scores, AreTrueAndProvedByEverySolver) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        for (const solvers::Solver solver : all_solvers) expect_true_scores(seed, solver, false);
    }
}

TEST(Scores, CountEndlessPlayAsZero) {
    for (unsigned seed = 0; seed < 60; ++seed) expect_true_scores(seed, solvers::Solver::retrograde, true);
}

TEST(Scores, ShareTheWorkOfTheirQuestions) {
    const std::unique_ptr<Game> game = make_game("dots-and-boxes:w=3,h=2");
    const auto search = make_search(*game, {.solver = solvers::Solver::alphabeta});
    const auto nodes_for = [&](int least) {
        solvers::Budget budget;
        search->ask(game->start(std::nullopt), detail::score_question(least), budget);
        return budget.nodes();
    };
    // The score is -2, so the answer for -1 holds for all that is higher.
    EXPECT_GT(nodes_for(-1), 1000);
    EXPECT_EQ(nodes_for(1), 1);
}

}  // namespace
}  // namespace zermelo::test
