// The default solver of a plugin's game.

#include <gtest/gtest.h>

#include "support/catalogue.hpp"

namespace zermelo::test {
namespace {

struct Attempt {
    std::uint64_t nodes;
    std::string result;
    solvers::Solver solver;

    friend bool operator==(const Attempt&, const Attempt&) = default;
};

Attempt attempt_by(solvers::Search& search, std::uint64_t most_nodes = solvers::without_end) {
    solvers::Budget budget({.nodes = most_nodes});
    const solvers::Result result =
        solvers::solve(search, search.game().start(std::nullopt), solvers::Goal::value, budget);
    return {budget.nodes(), result_of(result), search.options().solver};
}

TEST(Trial, TakesAtMostThreeTimesTheNodesOfTheBestSolverSlow) {
    for (const char* spec : {"nim", "nim:heaps=3-5-7-9-11", "domineering7", "dots-and-boxes:w=3,h=2", "wild",
                             "wild:w=4,h=3,rule=misere", "hex6", "hex7", "breakthrough:w=4,h=5", "othello4"}) {
        const std::unique_ptr<Game> game = make_game(spec);
        const Attempt tried = attempt_by(*make_search(*game, {.tries_solvers = true}));
        for (const solvers::Solver solver : fast_solvers) {
            const Attempt named = attempt_by(*make_search(*game, {.solver = solver}), tried.nodes);
            EXPECT_LE(tried.nodes, 3 * named.nodes) << spec << ' ' << name(solver);
            EXPECT_TRUE(named.nodes == tried.nodes || named.result == tried.result) << spec;
        }
    }
}

TEST(Trial, RepeatsWhateverTheThreadsAndAfterItIsCleared) {
    const std::unique_ptr<Game> game = make_game("breakthrough:w=4,h=5");
    const auto search = make_search(*game, {.tries_solvers = true});
    const Attempt first = attempt_by(*search);
    search->clear();
    EXPECT_EQ(attempt_by(*search), first);
    EXPECT_EQ(attempt_by(*make_search(*game, {.threads = 3, .tries_solvers = true})), first);
}

// In so little memory pns soon has to give way.
TEST(Trial, EndsWithTheSolverThatSuitsTheGameSlow) {
    for (const auto& [spec, solver, result] : {std::tuple{"domineering8", solvers::Solver::alphabeta, "X"},
                                               {"breakthrough:w=5,h=5", solvers::Solver::dfpn, "O"}}) {
        const std::unique_ptr<Game> game = make_game(spec);
        const Attempt tried =
            attempt_by(*make_search(*game, {.threads = 2, .memory = 32 << 20, .tries_solvers = true}));
        EXPECT_EQ(tried.solver, solver) << spec;
        EXPECT_EQ(tried.result, result) << spec;
    }
}

// As in an analysis, whose moves take turns.
TEST(Trial, EndsAlsoIfItsBudgetComesInSmallPartsSlow) {
    const std::unique_ptr<Game> game = make_game("breakthrough:w=5,h=5");
    const auto search = make_search(*game, {.memory = 32 << 20, .tries_solvers = true});
    for (int part = 0; part < 60; ++part) attempt_by(*search, 2100);
    EXPECT_EQ(search->options().solver, solvers::Solver::dfpn);
}

TEST(Trial, KeepsToANodeLimitAndGoesOnAfterIt) {
    const std::unique_ptr<Game> game = make_game("nim:heaps=5-7-9-11");
    const auto search = make_search(*game, {.tries_solvers = true});
    for (const std::uint64_t nodes : {0, 1, 64, 65, 1000, 1100}) EXPECT_EQ(attempt_by(*search, nodes).nodes, nodes);
    EXPECT_EQ(attempt_by(*search).result, "O");
}

}  // namespace
}  // namespace zermelo::test
