#include <gmock/gmock.h>

#include <set>

#include "support/catalogue.hpp"
#include "topologies/grid.hpp"
#include "zermelo/detail/drawing.hpp"
#include "zermelo/detail/knowledge.hpp"
#include "zermelo/detail/symmetry.hpp"

namespace zermelo::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::size_t lines_of(const std::string& spec) { return make_game(spec)->drawing().board_facts().lines.size(); }

std::string symmetries_of(const std::string& spec) {
    const std::unique_ptr<Game> game = make_game(spec);
    return game->knowledge().symmetry(game->start(std::nullopt))->order();
}

std::string refusal(const std::string& spec, const std::string& position, std::optional<Player> side = std::nullopt) {
    return error_of([&] { make_game(spec)->read_position(position, side); });
}

TEST(Lines, HaveTheKnownCounts) {
    EXPECT_EQ(lines_of("plane3"), 8);
    EXPECT_EQ(lines_of("torus3"), 12);
    EXPECT_EQ(lines_of("torus4"), 16);
    EXPECT_EQ(lines_of("torus4:k=3"), 64);
    EXPECT_EQ(lines_of("torus5:k=4"), 100);
    EXPECT_EQ(lines_of("plane5:k=4"), 28);
    EXPECT_EQ(lines_of("plane19:k=5"), 2 * 19 * 15 + 2 * 15 * 15);
    EXPECT_EQ(lines_of("plane3:k=4"), 0);
    EXPECT_EQ(lines_of("plane3:k=1"), 9);
}

TEST(Lines, AWalkThatMeetsACellTwiceIsNone) {
    EXPECT_EQ(lines_of("torus3:k=4"), 0);
    // On 2×3 the rows and columns are too short, but a diagonal winds through all six cells.
    const std::vector<Line> lines = games::Grid(2, 3, Gluing::plain, Gluing::plain).lines(6);
    EXPECT_THAT(std::set(lines.begin(), lines.end()), ElementsAre(Line{0, 1, 2, 3, 4, 5}));
}

TEST(Symmetries, HaveTheKnownOrders) {
    EXPECT_EQ(symmetries_of("plane3"), "8");
    EXPECT_EQ(symmetries_of("torus3"), "432");
    EXPECT_EQ(symmetries_of("plane4"), "32");
    EXPECT_EQ(symmetries_of("torus4"), "128");
    EXPECT_EQ(symmetries_of("torus5:k=4"), "800");
    EXPECT_EQ(symmetries_of("plane:w=5,h=4,k=5"), "4976640000");
    EXPECT_EQ(symmetries_of("plane5:k=6"), "15511210043330985984000000");  // no lines: 25!
}

TEST(Torus3, NoFullBoardIsDrawn) {
    const std::vector<Line> lines = games::Grid(3, 3, Gluing::plain, Gluing::plain).lines(3);
    for (unsigned xs = 0; xs < 512; ++xs) {
        const auto has_one_owner = [&](const Line& line) {
            return (xs >> line[0] & 1) == (xs >> line[1] & 1) && (xs >> line[1] & 1) == (xs >> line[2] & 1);
        };
        EXPECT_TRUE(std::ranges::any_of(lines, has_one_owner)) << xs;
    }
}

TEST(LineGame, ABrokenDiagonalWinsOnlyOnTheTorus) {
    const std::unique_ptr<Game> torus = make_game("torus3");
    const std::unique_ptr<Game> plane = make_game("plane3");
    EXPECT_EQ(torus->outcome(after(*torus, "10536")), Outcome::x_wins);
    EXPECT_THAT(torus->drawing().winning_line(after(*torus, "10536")).cells, ElementsAre("1", "5", "6"));
    EXPECT_EQ(plane->outcome(after(*plane, "10536")), std::nullopt);
}

TEST(LineGame, TheLastCellsOfTheLargestBoardCanWin) {
    const std::unique_ptr<Game> game = make_game("plane19:k=3");
    EXPECT_EQ(game->outcome(after(*game, "360 0 s2 1 322")), Outcome::x_wins);
}

TEST(LineGame, MovesAreNumbersOrNames) {
    const std::unique_ptr<Game> game = make_game("plane3");
    for (const char* moves : {"351", "3 5 1", "3,5,1", " 3, 5,\t1 ", "a2 C2 b3", "35 b3"}) {
        EXPECT_EQ(game->write_position(after(*game, moves)), ".X./X.O/...") << moves;
    }
    const std::unique_ptr<Game> larger = make_game("plane:w=4,h=3,k=3");
    EXPECT_EQ(larger->write_position(after(*larger, "10 a3")), "O.../..../..X.");
}

TEST(LineGame, AnIllegalMoveNamesItsCause) {
    const std::unique_ptr<Game> game = make_game("plane3");
    EXPECT_EQ(error_of([&] { after(*game, "4 4"); }),
              "move 2 (\"4\"): cell 4 is already taken by X. Free cells: 0 1 2 3 5 6 7 8.");
    for (const char* move : {"9", "-1", "d1", "a4", "a0", "b"}) {
        EXPECT_THAT(error_of([&] { after(*game, move); }), HasSubstr("no such cell")) << move;
    }
    EXPECT_THAT(error_of([&] { after(*game, "031425"); }),
                HasSubstr("move 6 (\"5\"): the game is over: X has already won"));
}

TEST(LineGame, TheSideToMoveFollowsFromTheCounts) {
    const std::unique_ptr<Game> game = make_game("plane3");
    EXPECT_EQ(game->to_move(game->read_position("X../.../...", std::nullopt)), Player::o);
    EXPECT_EQ(game->to_move(game->read_position("O../.../...", std::nullopt)), Player::x);
    EXPECT_EQ(game->to_move(game->read_position("XO./.../...", std::nullopt)), Player::x);
    EXPECT_EQ(game->to_move(game->read_position("XO./.../...", Player::o)), Player::o);
    EXPECT_EQ(game->outcome(game->read_position("O.O/XXX/.O.", Player::o)), Outcome::x_wins);
    EXPECT_EQ(game->outcome(game->read_position("XOX/OXO/XOX", std::nullopt)), Outcome::x_wins);
}

TEST(LineGame, TheSideToMoveIsPartOfBothKeys) {
    const std::unique_ptr<Game> game = make_game("plane3");
    const Position x_moves = game->read_position("XO./.../...", Player::x);
    const Position o_moves = game->read_position("XO./.../...", Player::o);
    EXPECT_NE(game->key(x_moves), game->key(o_moves));
    EXPECT_NE(game->knowledge().search_key(x_moves, {}), game->knowledge().search_key(o_moves, {}));
}

TEST(LineGame, APositionThatCannotAriseIsRefused) {
    EXPECT_THAT(refusal("plane3", "XO./.X./..X"), HasSubstr("3 X and 1 O"));
    EXPECT_THAT(refusal("plane3", "O.O/XXX/.O."), HasSubstr("X had already won"));
    EXPECT_THAT(refusal("plane3", "XXX/OOO/..."), HasSubstr("both"));
    EXPECT_THAT(refusal("plane3", "X../.../...", Player::x), HasSubstr("it is O to move"));
    EXPECT_THAT(refusal("plane4:k=3", "XXX./OO.O/XXX./O.O."), HasSubstr("no cell lies on all"));
}

TEST(LineGame, TextThatIsNoPositionIsRefused) {
    EXPECT_THAT(refusal("plane3", "XO./.X/O.."), HasSubstr("row 2"));
    EXPECT_THAT(refusal("plane3", "XO./.Q./O.."), HasSubstr("\"Q\""));
    EXPECT_THAT(refusal("plane3", "XO./.é./O.."), HasSubstr("\"é\""));
    EXPECT_THAT(refusal("plane3", "X0X/000/000"), HasSubstr("\"0\""));
    EXPECT_THAT(refusal("plane3", "XO./..."), HasSubstr("3 rows"));
    EXPECT_THAT(refusal("plane3", "\n\n"), HasSubstr("empty"));
}

}  // namespace
}  // namespace zermelo::test
