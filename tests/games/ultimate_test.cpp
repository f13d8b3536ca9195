#include <gmock/gmock.h>

#include "support/catalogue.hpp"
#include "support/oracle.hpp"

namespace zermelo::test {
namespace {

using testing::HasSubstr;

// X wins board e, and O then sends X there.
constexpr const char* back_to_a_won_board = "ea ae eb be ec ce";

// A position with the given boards, and the others empty.
std::string position_of(std::string head, const std::map<char, std::string>& boards) {
    for (char board = 'a'; board <= 'i'; ++board) {
        head += (board == 'a' ? ";" : "/") + (boards.contains(board) ? boards.at(board) : ".........");
    }
    return head;
}

std::string ultimate_refusal(const std::string& position) {
    return error_of([&] { make_game("ultimate")->read_position(position, std::nullopt); });
}

std::size_t move_count(const Game& game, std::string_view played) {
    std::vector<Move> moves;
    game.moves(after(game, played), moves);
    return moves.size();
}

TEST(Ultimate, TheCellPlayedNamesTheNextBoard) {
    const std::unique_ptr<Game> game = make_game("ultimate");
    EXPECT_EQ(game->write_position(after(*game, "EA")), position_of("O;@........", {{'e', "X........"}}));
    EXPECT_THAT(error_of([&] { after(*game, "ea bb"); }), HasSubstr("O must play in board a"));
    EXPECT_THAT(error_of([&] { after(*game, "ee ee"); }), HasSubstr("already taken by X"));
    EXPECT_THAT(error_of([&] { after(*game, "e5"); }), HasSubstr("each from a to i"));
}

TEST(Ultimate, AWonBoardIsClosedAndGivesAFreeMove) {
    const std::unique_ptr<Game> game = make_game("ultimate");
    EXPECT_EQ(move_count(*game, back_to_a_won_board), 8 * 9 - 3);
    EXPECT_THAT(error_of([&] { after(*game, back_to_a_won_board + std::string(" ei")); }),
                HasSubstr("board e is closed"));
}

TEST(Ultimate, UnderPlayableAWonBoardMustStillBePlayed) {
    const std::unique_ptr<Game> game = make_game("ultimate:rules=playable");
    EXPECT_EQ(move_count(*game, back_to_a_won_board), 6);
    EXPECT_THAT(game->write_position(after(*game, back_to_a_won_board)), testing::StartsWith("X;....x....;"));
}

TEST(Ultimate, UnderPlayableTheFirstWinnerKeepsABoard) {
    const std::unique_ptr<Game> game = make_game("ultimate:rules=playable");
    const Position position = after(*game, back_to_a_won_board + std::string(" ee eg ge eh he ei"));
    EXPECT_THAT(game->write_position(position), testing::AllOf(HasSubstr("/XXX.X.OOO/"), HasSubstr("X;....X...@;")));
}

TEST(Ultimate, UnderCodingameMoreBoardsWinWhereTheStandardGameIsDrawn) {
    const std::unique_ptr<Game> standard = make_game("ultimate");
    const std::unique_ptr<Game> codingame = make_game("ultimate:rules=codingame");
    std::mt19937 random(1);
    int decided = 0;
    for (int round = 0; round < 100; ++round) {
        const Position end = random_game(*standard, random).back();
        const std::string text = standard->write_position(end);
        const std::string boards = text.substr(2, 9);
        const auto lead = std::ranges::count(boards, 'X') - std::ranges::count(boards, 'O');
        const bool counts = standard->outcome(end) == Outcome::draw && lead != 0;
        EXPECT_EQ(codingame->outcome(codingame->read_position(text, std::nullopt)),
                  counts ? win_for(lead > 0 ? Player::x : Player::o) : standard->outcome(end));
        decided += counts ? 1 : 0;
    }
    EXPECT_GT(decided, 5);
}

TEST(Ultimate, EveryPositionOfPlayIsAccepted) {
    std::mt19937 random(2);
    for (const char* spec : {"ultimate", "ultimate:rules=codingame", "ultimate:rules=playable"}) {
        const std::unique_ptr<Game> game = make_game(spec);
        for (int round = 0; round < 40; ++round) {
            for (const Position& position : random_game(*game, random)) {
                ASSERT_EQ(game->key(game->read_position(game->write_position(position), std::nullopt)),
                          game->key(position));
            }
        }
    }
}

TEST(Ultimate, APositionThatCannotAriseIsRefused) {
    EXPECT_THAT(ultimate_refusal(position_of("X;@........", {{'e', "X........"}})), HasSubstr("it is O to move"));
    EXPECT_THAT(ultimate_refusal(position_of("O;.@.......", {{'e', "X........"}})),
                HasSubstr("can have sent O to board b"));
    EXPECT_THAT(ultimate_refusal(position_of("O;.........", {{'e', "X........"}})), HasSubstr("no board is marked @"));
    EXPECT_THAT(ultimate_refusal(position_of("O;@@.......", {{'e', "X........"}})), HasSubstr("two boards"));
    EXPECT_THAT(ultimate_refusal(position_of("O;@...X....", {{'e', "X........"}})), HasSubstr("no line in it"));
    EXPECT_THAT(ultimate_refusal(position_of("O;@...#....", {{'e', "X........"}})), HasSubstr("board e is marked #"));
    EXPECT_THAT(ultimate_refusal(position_of("X;....@....", {})), HasSubstr("no last move"));
    EXPECT_THAT(ultimate_refusal(position_of("X;....@....", {{'e', "X........"}, {'b', "....O...."}})),
                HasSubstr("replied only 0"));
    EXPECT_THAT(ultimate_refusal(position_of("X;.........", {{'e', "XXX......"}})), HasSubstr("not marked as won"));
    EXPECT_THAT(ultimate_refusal(position_of("X;....X....", {{'e', "XXXOOO..."}})), HasSubstr("after it was won"));
    EXPECT_THAT(ultimate_refusal(position_of("X;....x....", {{'e', "XXX......"}, {'a', "OO..O...."}})),
                HasSubstr("board e is closed"));
}

TEST(Ultimate, TextThatIsNoPositionIsRefused) {
    EXPECT_THAT(ultimate_refusal("XO./.../..."), HasSubstr("9 rows"));
    EXPECT_THAT(ultimate_refusal("X;........."), HasSubstr("SIDE;BOARDS;CELLS"));
    EXPECT_THAT(ultimate_refusal(position_of("Q;.........", {})), HasSubstr("side to move \"Q\""));
    EXPECT_THAT(ultimate_refusal(position_of("X;........", {})), HasSubstr("should be nine"));
    EXPECT_THAT(ultimate_refusal(position_of("X;.........", {{'c', "...."}})), HasSubstr("board c"));
    EXPECT_THAT(ultimate_refusal("X;.........;........."), HasSubstr("9 boards"));
}

}  // namespace
}  // namespace zermelo::test
