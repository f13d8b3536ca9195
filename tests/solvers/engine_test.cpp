#include "look/engine.hpp"

#include <gmock/gmock.h>

#include "support/catalogue.hpp"
#include "support/oracle.hpp"
#include "zermelo/detail/guidance.hpp"

namespace zermelo::test {
namespace {

using solvers::Style;

// If each of its moves keeps the value at every position, no play can make it do worse.
TEST(SlowEngine, PerfectKeepsTheValueAndTheDistanceOfEveryPosition) {
    for (const char* spec : {"plane3", "torus3", "plane3:rule=misere", "plane3:rule=maker-breaker", "boxes"}) {
        const std::unique_ptr<Game> game = make_game(spec);
        const auto search = make_search(*game, {});
        solvers::Engine engine(*game, {}, 1, 1);
        Oracle oracle(*game);
        for (const Position& position : all_positions(*game)) {
            if (game->outcome(position)) continue;
            const solvers::Choice choice = engine.choose(*search, {}, Style::perfect, position);
            Value value = oracle.value(game->play(position, choice.move));
            value.plies += value.outcome == Outcome::draw ? 0 : 1;
            ASSERT_EQ(value, oracle.value(position)) << spec << ' ' << game->write_position(position);
            ASSERT_EQ(choice.outcome, value.outcome);
        }
    }
}

TEST(Engine, CallsProvedOnlyWhatIsTrue) {
    std::mt19937 random(1);
    int proved = 0;
    int estimated = 0;
    for (const char* spec : {"plane4:k=3", "plane4:k=3,rule=misere", "plane4:rule=maker-breaker", "connect4:w=4,h=4",
                             "boxes", "heaps", "ultimate"}) {
        const std::unique_ptr<Game> game = make_game(spec);
        Oracle oracle(*game);
        for (int round = 0; round < 24; ++round) {
            const Position position = random_endgame(*game, random, 300);
            if (game->outcome(position)) continue;
            const auto search = make_search(*game, {});
            solvers::Engine engine(*game, {}, 100, round);
            const solvers::Choice choice = engine.choose(*search, {.nodes = std::uint64_t{1} << round % 12},
                                                         round < 16 ? Style::minimax : Style::perfect, position);
            std::vector<Move> legal;
            game->moves(position, legal);
            ASSERT_THAT(legal, testing::Contains(choice.move));
            ++(choice.outcome ? proved : estimated);
            if (!choice.outcome) continue;
            const Value value = oracle.value(position);
            EXPECT_EQ(choice.outcome, value.outcome) << game->write_position(position);
            EXPECT_EQ(choice.plies.value_or(value.plies), value.plies) << game->write_position(position);
            EXPECT_EQ(oracle.value(game->play(position, choice.move)).outcome, value.outcome);
        }
    }
    EXPECT_GT(proved, 20);
    EXPECT_GT(estimated, 20);
}

TEST(Engine, TacticalWinsAndElseBlocks) {
    const std::unique_ptr<Game> game = make_game("plane3");
    const auto search = make_search(*game, {});
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        solvers::Engine engine(*game, {}, 1, seed);
        EXPECT_EQ(engine.choose(*search, {}, Style::tactical, after(*game, "0 3 1 4")).move, 2);
        EXPECT_EQ(engine.choose(*search, {}, Style::tactical, after(*game, "0 3 8 4")).move, 5);
    }
}

TEST(Evaluation, OfALineGameIsTheOpenLinesOfTheMoverLessTheOthers) {
    const auto evaluation = [](const std::string& spec, const char* moves) {
        const std::unique_ptr<Game> game = make_game(spec);
        return game->guidance().evaluate(after(*game, moves))->for_mover;
    };
    EXPECT_EQ(evaluation("plane3", "4"), 4 - 8);
    EXPECT_EQ(evaluation("plane3", "4 1"), 6 - 4);
    EXPECT_EQ(evaluation("plane3:rule=misere", "4 1"), 4 - 6);
    EXPECT_EQ(evaluation("plane3:rule=maker-breaker", "4 1"), 6);
}

// The textbook's example: two plies ahead, the centre is worth 1, a corner -1 and an edge -2.
TEST(Evaluation, IsBackedUpByMinimax) {
    const std::unique_ptr<Game> game = make_game("plane3");
    const auto search = make_search(*game, {});
    const solvers::Choice choice =
        solvers::Engine(*game, {}, 2, 5).choose(*search, {}, Style::minimax, game->start(std::nullopt));
    EXPECT_EQ(choice.move, 4);
    EXPECT_EQ(choice.estimate.value().score, 1);
    EXPECT_EQ(choice.outcome, std::nullopt);
}

}  // namespace
}  // namespace zermelo::test
