// Vanishing marks and morris: their rules, and their positions as text.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/catalogue.hpp"
#include "support/value_iteration.hpp"
#include "zermelo/detail/drawing.hpp"
#include "zermelo/detail/move_list.hpp"
#include "zermelo/detail/position_input.hpp"

namespace zermelo::test {
namespace {

using testing::HasSubstr;

std::string text_after(const std::string& spec, const std::string& moves) {
    const std::unique_ptr<Game> game = make_game(spec);
    return game->write_position(after(*game, moves));
}

std::string moves_after(const std::string& spec, const std::string& moves) {
    const std::unique_ptr<Game> game = make_game(spec);
    std::vector<Move> legal;
    game->moves(after(*game, moves), legal);
    return detail::write_moves(*game, legal);
}

// The position as the game writes it, or the message.
std::string pasted_in(const std::string& spec, const std::string& text, std::optional<Player> side = std::nullopt) {
    const std::unique_ptr<Game> game = make_game(spec);
    try {
        return game->write_position(detail::read_record(*game, {.position = text, .to_move = side}, 1 << 30).end);
    } catch (const Error& error) {
        return error.what();
    }
}

// The figures were computed twice, by other programs.
TEST(SlowMovingMarks, HaveTheKnownValuesAndCounts) {
    for (const auto& [spec, value, positions] :
         {std::tuple{"vanishing:board=plane3,keep=3", Value{Outcome::x_wins, 13}, 128'170},
          {"morris:board=plane3,men=3,step=adjacent", {Outcome::x_wins, 9}, 5'390},
          {"morris:men=4", {Outcome::x_wins, 11}, 5'716},
          {"morris:step=any", {Outcome::draw, 0}, 5'390}}) {
        const std::unique_ptr<Game> game = make_game(spec);
        const ValueIteration truth(*game);
        EXPECT_EQ(truth.value(game->start(std::nullopt)), value) << spec;
        EXPECT_EQ(truth.positions().size(), positions) << spec;
    }
}

TEST(Vanishing, TheOldestMarkGoesBeforeLinesAreJudged) {
    // X fills the top row as its first mark leaves it.
    EXPECT_EQ(text_after("vanishing", "0 3 1 4 8 6 2"), ".XX/OO./O.X:3-1-4-8-6-2");
    EXPECT_EQ(moves_after("vanishing", "0 3 1 4 8 6 2"), "0 5 7");
    EXPECT_EQ(moves_after("vanishing", "8 3 1 4 0 6 2"), "");
}

TEST(Morris, StepsAreAKingsAndLieInOneLine) {
    EXPECT_EQ(moves_after("morris:men=1", "1 8"), "1-0 1-2 1-4");
    EXPECT_EQ(moves_after("morris:men=1,step=any", "1 8"), "1-0 1-2 1-3 1-4 1-5 1-6 1-7");
    EXPECT_EQ(moves_after("morris:board=torus4,men=1", "0 10"), "0-1 0-3 0-4 0-5 0-7 0-12 0-13 0-15");
    EXPECT_EQ(moves_after("morris:board=mobius4,k=2,men=1", "0 10"), "0-1 0-4 0-5 0-11 0-15");
    EXPECT_EQ(moves_after("morris:board=cube3,men=1", "0 26"), "0-1 0-3 0-4 0-9 0-10 0-12 0-13");
    EXPECT_EQ(moves_after("morris:men=1,board=" RULE_FILES "/sim.toml", "AB EF"),
              "AB-AC AB-AD AB-AE AB-AF AB-BC AB-BD AB-BE AB-BF");
    EXPECT_EQ(text_after("morris:men=1", "b3 c1 B3-b2 c1b1"), ".../.X./.O.");
}

TEST(Morris, WhoeverCannotMoveLoses) {
    const std::unique_ptr<Game> game = make_game("morris:w=3,h=1,men=1");
    EXPECT_EQ(game->outcome(after(*game, "0 1")), Outcome::o_wins);
}

TEST(MovingMarks, PositionsAndPicturesReadBackAsThemselves) {
    std::mt19937 random(1);
    for (const std::string spec :
         {"vanishing", "vanishing:board=cube3,keep=12", "vanishing:board=torus19,k=5,keep=7", "morris:board=klein4",
          ("vanishing:board=" RULE_FILES "/sim.toml"), "morris:board=hexagonal,n=3,k=4"}) {
        const std::unique_ptr<Game> game = make_game(spec);
        Position position = game->start(Player::o);
        std::vector<Move> legal;
        for (int ply = 0; ply < 40 && !game->outcome(position); ++ply) {
            const std::string text = game->write_position(position);
            ASSERT_EQ(game->key(game->read_position(text, std::nullopt)), game->key(position)) << text;
            const std::string page = fmt::format("{}\n\n{}\n{} to move.", game->spec(), game->drawing().draw(position),
                                                 name(game->to_move(position)));
            ASSERT_EQ(game->key(detail::read_record(*game, {.position = page}, 1 << 30).end), game->key(position))
                << page;
            game->moves(position, legal);
            position = game->play(position, legal[random() % legal.size()]);
        }
    }
}

TEST(MovingMarks, ATypedPositionIsReadOrRefusedWithTheCause) {
    EXPECT_EQ(pasted_in("vanishing", "x o .\n. x .\n. . . : b2 b3 a3"), "XO./.X./...:4-1-0");
    EXPECT_EQ(pasted_in("vanishing", "XO./.../...", Player::o), "XO./.../...:1-0");
    EXPECT_THAT(pasted_in("vanishing", "XO./.X./..."), HasSubstr("does not show which marks vanish next"));
    EXPECT_THAT(pasted_in("vanishing", "XO./.X./...:0-4-1"), HasSubstr("cannot arise"));
    EXPECT_THAT(pasted_in("vanishing", "XO./.X./...:0-1-5"), HasSubstr("each taken cell once"));
    EXPECT_THAT(pasted_in("vanishing", "XO./.../...:0-1", Player::o), HasSubstr("O has the newest mark"));
    EXPECT_EQ(pasted_in("morris", "XO./OX./XO.", Player::o), "XO./OX./XO.:O");
    EXPECT_EQ(pasted_in("morris", "XXX/OO./O.."), "XXX/OO./O..:O");
    EXPECT_THAT(pasted_in("morris", "XO./OX./XO.:O", Player::x), HasSubstr("says that O is to move"));
    EXPECT_THAT(pasted_in("morris", "XOX/OX./XO."), HasSubstr("at most 3"));
    EXPECT_THAT(pasted_in("morris", "XXX/OOO/..."), HasSubstr("had already won"));
}

}  // namespace
}  // namespace zermelo::test
