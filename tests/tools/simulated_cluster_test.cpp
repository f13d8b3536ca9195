#include "benchmark/simulated_cluster.hpp"

#include <gtest/gtest.h>

#include "cluster/job_search.hpp"
#include "support/catalogue.hpp"

namespace zermelo::test {
namespace {

using benchmark::SimulatedCluster;

TEST(SimulatedCluster, ChargesForTheDriverTheWayAndTheNodes) {
    const std::unique_ptr<Game> game = make_game("ultimate");
    SimulatedCluster cluster(*game, {.memory = std::size_t{4} << 20}, 2, {.driver = 10, .delay = 3, .slice = 100});
    cluster.start(0, {.position = game->start(std::nullopt)}, 0);
    cluster.start(1, {.position = game->start(std::nullopt), .nodes = 250}, 1);
    EXPECT_EQ(cluster.collect().at(0).result.nodes, 250);
    EXPECT_EQ(cluster.now(), 2 * 10 + 3 + 250 + 3);

    // The flag is set at 289, in the third slice of a job that began at 13.
    cluster.cancel(0);
    EXPECT_EQ(cluster.collect().at(0).result.nodes, 300);
    EXPECT_EQ(cluster.now(), 13 + 300 + 3);
    EXPECT_EQ(cluster.driver_time(), 3 * 10);
}

// The clock counts nodes, so this does not depend on the machine.
TEST(SimulatedCluster, SixteenWorkersAreFiveTimesAsFastAsOneSlow) {
    const std::unique_ptr<Game> game = make_game("ultimate");
    const Position position = game->read_position(
        "X;...X.@...;....OXX../.......O./.X.O...X./X..X.OXO./O.O...X../..XO..O../..OXXOO../....XX..O/...O....X",
        std::nullopt);
    const auto time_of = [&](std::size_t workers) {
        const solvers::SearchOptions options{.memory = std::size_t{16} << 20};
        SimulatedCluster cluster(*game, options, workers, {.driver = 100, .delay = 100, .slice = 5000});
        solvers::Budget budget;
        EXPECT_EQ(solvers::JobSearch(*game, options, cluster).ask(position, {Player::x}, budget).verdict, Verdict::no);
        return cluster.now();
    };
    EXPECT_GT(time_of(1), 5 * time_of(16));
}

}  // namespace
}  // namespace zermelo::test
