#include "checkpoint/checkpoint.hpp"

#include <gmock/gmock.h>

#include "support/catalogue.hpp"
#include "support/oracle.hpp"

namespace zermelo::test {
namespace {

using solvers::Goal;

std::string saved(const solvers::Search& search, const Position& root, const solvers::Task& task, int least_work) {
    std::string file;
    EXPECT_TRUE(
        write_checkpoint(search, root, task, 7, {least_work, 1 << 20}, [&](std::string_view bytes) { file += bytes; }));
    return file;
}

// Each leg has a new search, with another solver and other techniques, and knows only the file of the last.
TEST(Checkpoints, CarryOnlyTruthsBetweenSolversAndTechniques) {
    std::mt19937 random(1);
    int legs = 0;
    for (const char* spec : {"plane4:k=3", "plane4:k=3,rule=misere", "torus4:rule=maker-breaker", "connect4:w=5,h=4",
                             "boxes", "heaps", "ultimate"}) {
        const std::unique_ptr<Game> game = make_game(spec);
        Oracle oracle(*game);
        for (const Goal goal : {Goal::win, Goal::value, Goal::distance}) {
            const Position root = random_endgame(*game, random, 2000);
            const solvers::Task task{spec, "", "", game->write_position(root), game->to_move(root), goal};
            std::string file;
            for (std::uint64_t nodes = 4;; nodes += nodes / 2, ++legs) {
                const auto search = make_search(
                    *game, {.solver = fast_solvers[random() % 3], .game_switches = static_cast<Switches>(random())});
                EXPECT_EQ(file.empty() ? 7 : read_checkpoint(file, task, root, *search), 7);
                solvers::Budget budget({.nodes = nodes});
                if (evaluate(*search, root, goal, budget).stopped == solvers::Stop::none) {
                    oracle.expect_true(root, goal, solve(*search, root, goal));
                    break;
                }
                file = saved(*search, root, task, static_cast<int>(random() % 3));
            }
        }
    }
    EXPECT_GT(legs, 40);
}

// Without stealing there are two long questions, and the second must not begin anew after each rest.
TEST(Checkpoints, RestsLoseLittleWork) {
    const std::unique_ptr<Game> game = make_game("plane:w=7,h=4,k=4");
    const Position root = after(*game, "10 17");
    for (const solvers::Solver solver : fast_solvers) {
        solvers::Budget unbroken;
        const solvers::Result expected = solve(*make_search(*game, {.solver = solver}), root, Goal::value, unbroken);
        int saves = 0;
        solvers::Budget budget;
        const solvers::Result result = solve(*make_search(*game, {.solver = solver}), root, Goal::value, budget, {},
                                             {unbroken.seconds() / 20, [&] { ++saves; }});
        EXPECT_EQ(result.proved.possible, expected.proved.possible);
        EXPECT_LT(budget.nodes(), 2 * unbroken.nodes() + 30 * saves);
    }
}

TEST(Checkpoints, HoldLessAsLessIsWorthSaving) {
    const std::unique_ptr<Game> game = make_game("plane5:k=4");
    const Position root = game->start(std::nullopt);
    const auto search = make_search(*game, {});
    solve(*search, root, Goal::value);
    EXPECT_LT(4 * saved(*search, root, {}, 8).size(), saved(*search, root, {}, 0).size());
    EXPECT_FALSE(write_checkpoint(*search, root, {}, 0, {0, 10}, [](std::string_view /*bytes*/) {}));
}

TEST(Checkpoints, WithAGoodChecksumAndNonsenseInsideAreRefused) {
    const std::unique_ptr<Game> game = make_game("plane3");
    const auto refusal = [&](const std::vector<std::uint64_t>& numbers) {
        std::string file;
        proof::Writer writer([&](std::string_view bytes) { file += bytes; }, solvers::checkpoint_envelope);
        for (const std::uint64_t number : {0, 0, 0, 0, 0, 1, 0, 0}) writer.write(number);
        for (const std::uint64_t number : numbers) writer.write(number);
        writer.finish();
        return error_of([&] { read_checkpoint(file, {}, game->start(std::nullopt), *make_search(*game, {})); });
    };
    EXPECT_EQ(refusal({9, 1, 0, 1, 0, 0, 0, 0}), "no error");
    EXPECT_THAT(refusal({10, 1, 0, 1, 0, 0, 0, 0}), testing::HasSubstr("does not allow"));
    EXPECT_THAT(refusal({9, 1, 4, 1, 0, 0, 0, 0}), testing::HasSubstr("contradicts"));
    EXPECT_THAT(refusal({9, 1, 0, 0, 1, 0, 5, 0, 0, 0}), testing::HasSubstr("is 0"));
    EXPECT_NE(refusal({9, 1, 0, 1, 0, 0, 0}), "no error");
    EXPECT_NE(refusal({0, 0, 0}), "no error");
}

}  // namespace
}  // namespace zermelo::test
