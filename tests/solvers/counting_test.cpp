#include <gmock/gmock.h>

#include <set>

#include "graph/census.hpp"
#include "graph/lines.hpp"
#include "graph/perft.hpp"
#include "support/catalogue.hpp"
#include "support/oracle.hpp"
#include "zermelo/detail/move_list.hpp"

namespace zermelo::test {
namespace {

using solvers::BigCount;
using solvers::Policy;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::size_t ample_memory = std::size_t{256} << 20;

// A game from some position, and the traversals over it.
struct Start {
    explicit Start(const std::string& spec, std::string_view moves = "")
        : game(make_game(spec)), traversal(*game, after(*game, moves), budget) {}

    solvers::Census census() { return take_census(traversal, ample_memory); }
    std::string perft(int plies) { return solvers::perft(traversal, plies, ample_memory).str(); }

    solvers::Lines lines(Policy policy, bool up_to_symmetry = false) {
        return {traversal, solvers::Referee(traversal, policy, needs_search(policy) ? search.get() : nullptr),
                up_to_symmetry, ample_memory};
    }

    std::vector<std::vector<Move>> list(Policy policy, bool up_to_symmetry = false) {
        std::vector<std::vector<Move>> games;
        solvers::Lines all = lines(policy, up_to_symmetry);
        while (const std::vector<Move>* moves = all.next()) games.push_back(*moves);
        return games;
    }

    std::unique_ptr<Game> game;
    std::unique_ptr<solvers::Search> search = make_search(*game, {});
    solvers::Budget budget;
    solvers::Traversal traversal;
};

// Counts by going through every game, with no classes and no memory.
struct PlainCount {
    void visit(const Game& game, const Position& position) {
        positions.insert(game.key(position));
        if (const auto outcome = game.outcome(position)) ++games[static_cast<std::size_t>(*outcome)];
        std::vector<Move> moves;
        game.moves(position, moves);
        for (const Move move : moves) visit(game, game.play(position, move));
    }

    std::set<AnyKey> positions;
    std::array<BigCount, 3> games;
};

TEST(Census, OfPlane3) {
    const solvers::Census census = Start("plane3").census();
    EXPECT_EQ(census.positions, 5478);
    EXPECT_EQ(census.classes, 765);
    EXPECT_THAT(census.games, ElementsAre(131184, 46080, 77904));
}

TEST(Census, OfTorus3HasNoDrawnGame) { EXPECT_EQ(Start("torus3").census().games[1], 0); }

TEST(Census, OfPlane4Slow) {
    const solvers::Census census = Start("plane4").census();
    EXPECT_EQ(census.positions, 9722011);
    EXPECT_EQ(census.classes, 307639);
    EXPECT_THAT(census.games, ElementsAre(3225291101568, 8707262054400, 3106180802304));
    EXPECT_EQ(Start("plane4:k=3").census().positions, 6036001);
}

TEST(Census, IsExactPastSixtyFourBitsAndUnderAVastGroup) {
    const solvers::Census census = Start("plane5:k=6").census();  // no lines
    EXPECT_EQ(census.classes, 26);
    EXPECT_EQ(census.games[1].str(), "15511210043330985984000000");  // 25!
}

TEST(Census, AgreesWithAPlainCountFromAnyPositionSlow) {
    for (const auto& [spec, moves] : std::vector<std::pair<std::string, std::string>>{
             {"plane3", "40"},
             {"torus3", "01"},
             {"plane3", "03142"},
             {"plane:w=4,h=2,k=4", "0"},
             {"plane:w=3,h=3,k=4", "01"},
             {"plane:w=7,h=2,k=7", "0 7 1 8 2 9 3"},
             {"boxes", "0 1 2 3 6"},
             {"ultimate",
              "bi ib be eb bd dh hh hg gd db bf fa ag gh he ea ai if fe eg ga ac ca aa ab hd df fb fc ce ef fd dg gc "
              "ci ie eh hi ic cd dc cc ch hc cb ei ii ia ae ee ih hb cf fh hf fi id de"}}) {
        Start start(spec, moves);
        PlainCount plain;
        plain.visit(*start.game, start.traversal.start());
        const solvers::Census census = start.census();
        EXPECT_EQ(census.positions, plain.positions.size()) << spec;
        EXPECT_EQ(census.games, plain.games) << spec;
    }
}

TEST(Census, StopsWhenMemoryRunsOut) {
    Start start("plane4");
    EXPECT_THROW(take_census(start.traversal, 100000), solvers::Stopped);
    EXPECT_EQ(start.budget.stopped(), solvers::Stop::memory);
}

// Under a vast group, classifying the children of one position can take minutes.
TEST(Traversal, HeedsTheStopTokenBetweenTwoNodes) {
    const std::unique_ptr<Game> game = make_game("plane3");
    std::stop_source interrupt;
    solvers::Budget budget({.stop = interrupt.get_token()});
    const solvers::Traversal traversal(*game, game->start(Player::x), budget);
    EXPECT_NO_THROW(traversal.class_key(traversal.start()));
    interrupt.request_stop();
    EXPECT_THROW(traversal.class_key(traversal.start()), solvers::Stopped);
}

TEST(Perft, OfPlane3) {
    Start start("plane3");
    std::vector<std::string> counts;
    for (int plies = 0; plies <= 10; ++plies) counts.push_back(start.perft(plies));
    EXPECT_THAT(counts,
                ElementsAre("1", "9", "72", "504", "3024", "15120", "54720", "148176", "200448", "127872", "0"));
    EXPECT_EQ(solvers::perft(start.traversal, 9, 1000), 127872) << "with a full map";
}

TEST(Perft, OfUltimate) {
    Start start("ultimate");
    std::vector<std::string> counts;
    for (int plies = 1; plies <= 5; ++plies) counts.push_back(start.perft(plies));
    EXPECT_THAT(counts, ElementsAre("81", "720", "6336", "55080", "473256"));
}

TEST(Perft, OfUltimateSlow) {
    Start start("ultimate");
    EXPECT_EQ(start.perft(6), "4020960");
    EXPECT_EQ(start.perft(7), "33782544");
    EXPECT_EQ(start.perft(8), "281067408");
}

TEST(Policies, AllowTheLabelledNumbersOfGames) {
    for (const auto& row : read_rows("boards-3x3.tsv")) {
        Start start(row[0]);
        EXPECT_EQ(start.census().positions.str(), row[4]);
        for (int policy = 0; policy < 4; ++policy) {
            if (row[5 + policy] == "-") continue;
            EXPECT_EQ(start.lines(static_cast<Policy>(policy)).count().str(), row[5 + policy])
                << row[0] << " " << policy;
        }
    }
}

TEST(Torus3, TheTacticalGamesStandAtTheirPublishedIndices) {
    Start start("torus3");
    solvers::Lines lines = start.lines(Policy::tactical);
    for (const auto& [index, text] : std::map<int, std::string>{{0, "0123845"},
                                                                {1, "0123854"},
                                                                {2, "0124735"},
                                                                {3, "0124753"},
                                                                {4, "0125634"},
                                                                {634, "3270148"},
                                                                {674, "3518207"},
                                                                {1000, "5167423"},
                                                                {1001, "5167432"},
                                                                {1002, "5168304"},
                                                                {1726, "8765034"},
                                                                {1727, "8765043"}}) {
        const std::vector<Move> moves = detail::read_moves(*start.game, start.traversal.start(), text);
        EXPECT_EQ(lines.at(index), moves);
        EXPECT_EQ(lines.index_of(moves), index);
    }
    EXPECT_THAT(start.list(Policy::tactical), testing::AllOf(testing::SizeIs(1728), testing::Each(testing::SizeIs(7))));
    EXPECT_EQ(start.lines(Policy::tactical, true).count(), 4);
}

TEST(Lines, OfPlane3UpToSymmetry) { EXPECT_EQ(Start("plane3").lines(Policy::all, true).count(), 31896); }

TEST(Lines, CountIndexAndRankAgreeWithTheSortedListing) {
    for (const auto& [spec, moves] :
         {std::pair{"plane3", "401"}, {"torus3", "012"}, {"boxes", "0 1 2 3 4 5 6"}, {"heaps", "302"}}) {
        Start start(spec, moves);
        for (int variant = 0; variant < 8; ++variant) {
            const auto policy = static_cast<Policy>(variant / 2);
            const std::vector<std::vector<Move>> games = start.list(policy, variant % 2 == 1);
            solvers::Lines lines = start.lines(policy, variant % 2 == 1);
            EXPECT_TRUE(std::ranges::is_sorted(games));
            for (std::size_t i = 0; i < games.size(); i += 1 + games.size() / 20) {
                ASSERT_EQ(lines.at(i), games[i]) << spec << " " << variant;
                ASSERT_EQ(lines.index_of(games[i]), i) << spec << " " << variant;
            }
            EXPECT_EQ(lines.count(), games.size());
        }
    }
}

TEST(Lines, OfTheOptimalPoliciesAreThoseThatTheOracleAllows) {
    for (const auto& [spec, moves] : {std::pair{"plane3", "014"}, {"boxes", "0 1 2 6 9 11"}, {"heaps", "302 201"}}) {
        Start start(spec, moves);
        Oracle oracle(*start.game);
        const Value root = oracle.value(start.traversal.start());
        std::vector<std::vector<Move>> by_value;
        std::vector<std::vector<Move>> by_distance;
        for (const std::vector<Move>& game : start.list(Policy::all)) {
            Position position = start.traversal.start();
            int plies = root.plies;
            bool keeps_value = true;
            bool keeps_distance = true;
            for (const Move move : game) {
                position = start.game->play(position, move);
                keeps_value = keeps_value && oracle.value(position).outcome == root.outcome;
                keeps_distance =
                    keeps_distance && (root.outcome == Outcome::draw || oracle.value(position).plies == --plies);
            }
            if (keeps_value) by_value.push_back(game);
            if (keeps_value && keeps_distance) by_distance.push_back(game);
        }
        EXPECT_EQ(start.list(Policy::value), by_value) << spec;
        EXPECT_EQ(start.list(Policy::distance), by_distance) << spec;
    }
}

// Two rows of five with no other lines: a class of games is only the order in which the rows are played. X opens in
// the top row, and each row gets at most five stones.
TEST(Lines, UpToAGroupTooLargeToList) {
    Start start("plane:w=5,h=2,k=5");
    std::set<std::vector<bool>> row_orders;
    for (const std::vector<Move>& game : start.list(Policy::all, true)) {
        std::vector<bool> rows;
        for (const Move cell : game) rows.push_back(cell >= 5);
        EXPECT_TRUE(row_orders.insert(rows).second);
    }
    EXPECT_EQ(row_orders.size(), 252 / 2);  // 10 choose 5, halved
    EXPECT_EQ(start.lines(Policy::all, true).count(), 126);
}

TEST(Lines, AnEarlyGameOfAVastListNeedsNoCount) {
    Start start("ultimate");
    solvers::Lines lines = start.lines(Policy::all);
    EXPECT_LT(lines.at(4), lines.at(5));
    EXPECT_LT(start.budget.nodes(), 2000);
}

TEST(Lines, RefuseWhatIsNotInTheList) {
    Start start("torus3");
    solvers::Lines lines = start.lines(Policy::tactical);
    EXPECT_THAT(error_of([&] { lines.at(1728); }), HasSubstr("from 0 to 1727"));
    EXPECT_THAT(error_of([&] { lines.index_of(std::vector{0, 1}); }), HasSubstr("not over"));
    EXPECT_THAT(error_of([&] { lines.index_of(std::vector{0, 1, 2, 3, 4}); }), HasSubstr("move 5 (\"4\")"));
}

}  // namespace
}  // namespace zermelo::test
