// Surfaces, cubes, the three rules and gravity.

#include <gmock/gmock.h>

#include "graph/census.hpp"
#include "support/catalogue.hpp"
#include "zermelo/detail/drawing.hpp"
#include "zermelo/detail/knowledge.hpp"
#include "zermelo/detail/move_list.hpp"
#include "zermelo/detail/symmetry.hpp"

namespace zermelo::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

using LineCells = std::vector<std::string>;

std::string group_order(const std::string& spec) {
    const std::unique_ptr<Game> game = make_game(spec);
    return game->knowledge().symmetry(game->start(std::nullopt))->order();
}

std::string position_after(const std::string& spec, std::string_view moves) {
    const std::unique_ptr<Game> game = make_game(spec);
    return game->write_position(after(*game, moves));
}

std::optional<Outcome> outcome_after(const std::string& spec, std::string_view moves) {
    const std::unique_ptr<Game> game = make_game(spec);
    return game->outcome(after(*game, moves));
}

std::string positions_of(const std::string& spec) {
    const std::unique_ptr<Game> game = make_game(spec);
    solvers::Budget budget;
    solvers::Traversal traversal(*game, game->start(std::nullopt), budget);
    return take_census(traversal, std::size_t{1} << 30).positions.str();
}

TEST(Boards3x3, HaveTheLabelledLinesAndValues) {
    for (const auto& row : read_rows("boards-3x3.tsv")) {
        EXPECT_EQ(std::to_string(make_game(row[0])->drawing().board_facts().lines.size()), row[1]) << row[0];
        for (const solvers::Solver solver : all_solvers) {
            EXPECT_EQ(value_of(row[0], {.solver = solver}, solvers::Goal::distance), row[2] + " " + row[3]) << row[0];
        }
    }
}

TEST(Surfaces, HaveTheKnownSymmetries) {
    EXPECT_EQ(group_order("cylinder3"), "432");
    EXPECT_EQ(group_order("mobius3"), "12");
    EXPECT_EQ(group_order("klein3"), "12");
    EXPECT_EQ(group_order("projective3"), "8");
}

TEST(Surfaces, ATwistMirrorsTheOtherCoordinateAndItsDirection) {
    const auto lines = [](const std::string& name) { return make_game(name + "4:k=3")->drawing().board_facts().lines; };
    EXPECT_THAT(lines("cylinder"), Contains(LineCells{"0", "2", "3"}));
    EXPECT_THAT(lines("mobius"), Not(Contains(LineCells{"0", "2", "3"})));
    EXPECT_THAT(lines("mobius"), Contains(LineCells{"2", "3", "12"}));
    EXPECT_THAT(lines("mobius"), Contains(LineCells{"3", "5", "8"}));  // down from 3, and then up
    EXPECT_THAT(lines("mobius"), Not(Contains(LineCells{"0", "8", "12"})));
    EXPECT_THAT(lines("klein"), Contains(LineCells{"0", "8", "12"}));
    EXPECT_THAT(lines("projective"), Contains(LineCells{"3", "8", "12"}));
}

// Hales and Jewett 1963.
TEST(Cubes, HaveTheLinesOfTheFormula) {
    for (const auto& [n, d] : {std::pair{3, 3}, {4, 3}, {2, 4}, {3, 5}, {5, 1}, {7, 2}}) {
        const std::string spec = "cube:n=" + std::to_string(n) + ",d=" + std::to_string(d);
        EXPECT_EQ(make_game(spec)->drawing().board_facts().lines.size(), (std::pow(n + 2, d) - std::pow(n, d)) / 2)
            << spec;
    }
    EXPECT_EQ(group_order("qubic"), "192");
    EXPECT_THAT(error_of([] { make_game("cube:n=19,d=8"); }), HasSubstr("the limit is 384"));
}

TEST(Cubes, AreNumberedLayerByLayerAndFillFromTheLast) {
    EXPECT_EQ(position_after("cube:n=2,d=3", "1 6"), ".X/..//../O.");
    EXPECT_EQ(position_after("cube:n=2,d=3,gravity=true", "2 2"), ".O/..//.X/..");
}

TEST(Names, StandForFullSpecs) {
    EXPECT_EQ(make_game("tictactoe")->spec(), "plane:w=3,h=3,k=3");
    EXPECT_EQ(make_game("qubic")->spec(), "cube:n=4,d=3");
    EXPECT_EQ(make_game("connect4")->spec(), "plane:w=7,h=6,k=4,gravity=true");
    EXPECT_EQ(make_game("gomoku")->spec(), "plane:w=15,h=15,k=5");
    EXPECT_EQ(make_game("connect4:w=5,rule=misere")->spec(), "plane:w=5,h=6,k=4,rule=misere,gravity=true");
    EXPECT_EQ(outcome_after("gomoku", "0 30 1 32 2 34 4 36 5 38 3"), Outcome::x_wins) << "six in a row";
}

TEST(LineRule, DecidesWhatALineMeans) {
    EXPECT_EQ(outcome_after("plane3:rule=misere", "03142"), Outcome::o_wins);
    EXPECT_EQ(outcome_after("plane3:rule=maker-breaker", "03142"), Outcome::x_wins);
    EXPECT_EQ(outcome_after("plane3:rule=maker-breaker", "031485"), std::nullopt) << "O's line means nothing";
    EXPECT_EQ(outcome_after("plane3:rule=maker-breaker", "041263578"), Outcome::o_wins);
}

TEST(Gravity, AMoveIsAColumnFromOne) {
    EXPECT_EQ(position_after("connect4", "4453"), "......./......./......./......./...O.../..OXX..");
    EXPECT_THAT(error_of([] { position_after("connect4", "1111111"); }), HasSubstr("column 1 is full"));
    EXPECT_THAT(error_of([] { position_after("connect4", "0"); }), HasSubstr("from 1 to 7"));
    EXPECT_EQ(position_after("plane:w=12,h=1,gravity=true", "12"), "...........X");
}

TEST(Gravity, RefusesAPositionThatCannotHaveFallen) {
    const std::unique_ptr<Game> game = make_game("plane3:gravity=true");
    EXPECT_THAT(error_of([&] { game->read_position(".../X../...", std::nullopt); }), HasSubstr("floats"));
    EXPECT_THAT(error_of([&] { game->read_position(".../X../O..", std::nullopt); }), HasSubstr("--to-move O"));
    EXPECT_EQ(game->to_move(game->read_position(".../X../O..", Player::o)), Player::o);
}

TEST(Gravity, KeepsOnlyTheSymmetriesThatRespectFalling) {
    EXPECT_EQ(group_order("connect4"), "2");
    EXPECT_EQ(group_order("cylinder:w=7,h=6,k=4,gravity=true"), "14");
}

// Tromp.
TEST(Gravity, HasThePublishedPositionsSlow) {
    EXPECT_EQ(positions_of("connect4:w=4,h=4"), "161029");
    EXPECT_EQ(positions_of("connect4:w=5,h=4"), "3945711");
}

// Tromp; the plies from Steininger.
TEST(Gravity, HasThePublishedValuesSlow) {
    const solvers::SearchOptions options{.solver = solvers::Solver::alphabeta};
    for (const char* size : {"w=4,h=4", "w=5,h=4", "w=7,h=4", "w=4,h=5", "w=5,h=5"}) {
        EXPECT_EQ(value_of(std::string("connect4:") + size, options, solvers::Goal::value), "draw -") << size;
    }
    EXPECT_EQ(value_of("connect4:w=6,h=4", options, solvers::Goal::distance), "O 24");
}

TEST(MakerBreaker, MakerWinsWhereTheNormalGameIsDrawnSlow) {
    for (const solvers::Solver solver : fast_solvers) {
        for (const char* board : {"plane:w=3,h=3,k=3", "plane:w=5,h=5,k=4"}) {
            EXPECT_EQ(value_of(std::string(board) + ",rule=maker-breaker", {.solver = solver}, solvers::Goal::value),
                      "X -");
        }
        EXPECT_EQ(value_of("cube:n=3,d=3", {.solver = solver}, solvers::Goal::value), "X -");
    }
    EXPECT_EQ(value_of("plane:w=8,h=4,k=4,rule=maker-breaker", {.solver = solvers::Solver::dfpn}, solvers::Goal::value),
              "X -");
}

}  // namespace
}  // namespace zermelo::test
