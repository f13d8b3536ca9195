// Drives the table and the solvers' worker loops from plain threads, for ThreadSanitizer. The answers are checked too.

#include <gtest/gtest.h>

#include <thread>

#include "catalog/catalog.hpp"
#include "support/jthread_pool.hpp"
#include "support/oracle.hpp"
#include "support/test_games.hpp"
#include "zermelo/detail/table.hpp"

namespace zermelo::test {
namespace {

using solvers::Goal;
using solvers::Solver;

TEST(Races, AGrowingTableNeverMixesEntries) {
    detail::Table table(std::size_t{6} << 20, 2, true);
    std::atomic<int> hits = 0;
    std::atomic<int> mixed = 0;
    const auto work = [&](std::uint32_t seed) {
        std::mt19937 random(seed);
        for (int i = 0; i < 60000; ++i) {
            const auto number = static_cast<std::uint32_t>(1 + random() % (i % 2 == 0 ? 8 : 200000));
            const Key<2> key{number, ~number};
            const detail::Table::Address address{key.data(), table.hash(key.data())};
            const ProofNumbers own{number, number + 1};
            ProofNumbers found{};
            table.find(address, {}, found);
            if (found != ProofNumbers{}) (found == own ? hits : mixed).fetch_add(1, std::memory_order_relaxed);
            table.store(address, {}, own, number % 100);
        }
    };
    {
        std::vector<std::jthread> threads;
        for (std::uint32_t seed = 0; seed < 4; ++seed) threads.emplace_back(work, seed);
    }
    EXPECT_EQ(mixed, 0);
    EXPECT_GT(hits, 100000);
    EXPECT_EQ(table.bytes(), std::size_t{6} << 20);
}

class SolverRaces : public testing::TestWithParam<Solver> {};

TEST_P(SolverRaces, FourThreadsGiveTheOraclesValues) {
    for (const auto& game : {make_boxes(), make_nim({4, 6, 7, 9})}) {
        Oracle oracle(*game);
        for (const std::size_t memory : {std::size_t{1} << 24, std::size_t{1} << 18}) {
            const auto pool = std::make_shared<JthreadPool>(4);
            const auto search = make_test_game_search(
                *game, {.solver = GetParam(), .threads = 4, .memory = memory, .grain = 8, .pool = pool});
            const Position start = game->start(std::nullopt);
            for (const std::uint64_t nodes : {1000, 300000}) {
                solvers::Budget budget({.nodes = nodes});
                const auto observer = [&](const solvers::Proved&) { EXPECT_LE(search->status().memory, memory); };
                const solvers::Result result = solvers::solve(*search, start, Goal::distance, budget, observer);
                oracle.expect_true(start, Goal::distance, result);
                EXPECT_TRUE(nodes == 1000 || memory < std::size_t{1} << 24 || result.stopped == solvers::Stop::none);
            }
            EXPECT_GT(pool->threads_started(), 0);
        }
    }
}

// Between them they use pairings, threat sequences, follow-up, nauty in the search, and a network. The first two values
// are published, the third is plain minimax's, and the last is from data/ultimate-values.tsv.
TEST_P(SolverRaces, FourThreadsDrawTheBuiltInGames) {
    for (const auto& [spec, position] :
         std::vector<std::pair<std::string, std::string>>{{"plane:w=6,h=4,k=4", ""},
                                                          {"connect4:w=5,h=4", ""},
                                                          {"torus:w=4,h=3,k=4,rule=misere", ""},
                                                          {"ultimate",
                                                           "O;.X..X..@O;..X..X..O/O..X..XXX/......XOO/.O.O.X.../"
                                                           "OO....XXX/X...OO.XX/.O.XXO..O/.OX.X.OO./.XO.O.OX."}}) {
        const std::unique_ptr<Game> game = catalog::make_registry().make_game(spec);
        const auto pool = std::make_shared<JthreadPool>(4);
        const auto search = catalog::make_search(*game, {.solver = GetParam(), .threads = 4, .grain = 8, .pool = pool});
        EXPECT_EQ(search->options().network != nullptr, spec == "ultimate");
        const Position root = position.empty() ? game->start(std::nullopt) : game->read_position(position, {});
        solvers::Budget budget;
        EXPECT_EQ(solvers::solve(*search, root, Goal::value, budget).proved.outcome(), Outcome::draw) << spec;
        EXPECT_GT(pool->threads_started(), 0) << spec;
    }
}

// Allis (1994) has X win from the empty board, and here O has all but passed twice.
TEST(ZoneRaces, FourThreadsWinGomoku) {
    const std::unique_ptr<Game> game = catalog::make_registry().make_game("gomoku");
    const auto pool = std::make_shared<JthreadPool>(4);
    const auto search = catalog::make_search(*game, {.threads = 4, .grain = 8, .pool = pool});
    Position root = game->start(std::nullopt);
    for (const Move cell : {112, 210, 97, 0}) root = game->play(root, cell);
    solvers::Budget budget;
    EXPECT_EQ(solvers::solve(*search, root, Goal::win, budget).proved.outcome(), Outcome::x_wins);
    EXPECT_GT(pool->threads_started(), 0);
}

// By ranks and by keys, with cycles and without. The results are published.
TEST(RetrogradeRaces, FourThreadsTabulate) {
    for (const auto& [spec, outcome] : {std::pair{"vanishing", Outcome::x_wins}, {"connect4:w=4,h=4", Outcome::draw}}) {
        for (const Switches switches : {~Switches{0}, Switches{0}}) {
            const std::unique_ptr<Game> game = catalog::make_registry().make_game(spec);
            const auto pool = std::make_shared<JthreadPool>(4);
            const auto search = catalog::make_search(
                *game, {.solver = Solver::retrograde, .threads = 4, .solver_switches = switches, .pool = pool});
            solvers::Budget budget;
            EXPECT_EQ(solvers::solve(*search, game->start(std::nullopt), Goal::value, budget).proved.outcome(),
                      outcome);
            EXPECT_GT(pool->threads_started(), 0) << spec;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(, SolverRaces, testing::Values(Solver::alphabeta, Solver::pns, Solver::dfpn),
                         [](const auto& named) { return std::string(name(named.param)); });

}  // namespace
}  // namespace zermelo::test
