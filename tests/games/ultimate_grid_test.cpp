#include <gmock/gmock.h>

#include "support/catalogue.hpp"
#include "zermelo/detail/move_list.hpp"
#include "zermelo/detail/position_input.hpp"

namespace zermelo::test {
namespace {

using testing::HasSubstr;

// The cells of SIDE;BOARDS;CELLS as nine rows, in blocks of three.
std::string grid_of(const Game& game, const Position& position) {
    const std::string cells = game.write_position(position).substr(12);
    std::string text;
    for (int row = 0; row < 9; ++row) {
        if (row == 3 || row == 6) text += "----+-----+----\n";
        for (int block = 0; block < 3; ++block) {
            text += cells.substr(10 * (row / 3 * 3 + block) + row % 3 * 3, 3) + (block < 2 ? " | " : "\n");
        }
    }
    return text;
}

Position pasted(const Game& game, const std::string& text, const std::string& last_move) {
    return detail::read_record(game, {.position = text, .last_move = last_move}, 1 << 30).end;
}

std::string respelled(const Game& game, const std::string& moves, const std::string& notation) {
    return detail::write_moves(game, detail::read_moves(game, game.start(std::nullopt), moves, notation));
}

TEST(UltimateGrid, WithTheLastMoveItGivesThePosition) {
    const std::unique_ptr<Game> game = make_game("ultimate");
    std::mt19937 random(1);
    for (int round = 0; round < 10; ++round) {
        std::vector<Move> moves;
        for (Position position = game->start(std::nullopt); game->moves(position, moves), !moves.empty();) {
            const Move move = moves[random() % moves.size()];
            position = game->play(position, move);
            const std::string grid = grid_of(*game, position);
            ASSERT_EQ(game->key(pasted(*game, grid, game->write_move(move))), game->key(position));
            // Without it, nothing is guessed.
            const std::string error =
                error_of([&] { EXPECT_EQ(game->key(game->read_position(grid, std::nullopt)), game->key(position)); });
            ASSERT_THAT(error, testing::AnyOf("no error", HasSubstr("--last-move")));
        }
    }
}

TEST(UltimateGrid, ALastMoveThatCannotBeIsRefused) {
    const std::unique_ptr<Game> game = make_game("ultimate");
    const Position position = after(*game, "ea ae eb");
    const auto refusal = [&](const std::string& text, const char* last) {
        return error_of([&] { pasted(*game, text, last); });
    };
    EXPECT_EQ(refusal(grid_of(*game, position), "C/N"), "no error");
    EXPECT_THAT(refusal(grid_of(*game, position), "ec"), HasSubstr("that cell is free"));
    EXPECT_THAT(refusal(grid_of(*game, position), "ae"), HasSubstr("that stone is O's"));
    EXPECT_THAT(refusal(grid_of(*game, position), "ea"), HasSubstr("cannot arise"));
    EXPECT_THAT(refusal(game->write_position(position), "ea"), HasSubstr("says otherwise"));
    EXPECT_THAT(refusal(grid_of(*game, position), "e6"), HasSubstr("--notation"));
    EXPECT_THAT(error_of([] { pasted(*make_game("plane3"), "X../.../...", "0"); }), HasSubstr("Leave out --last-move"));
}

TEST(UltimateNotation, EachSpellsTheSameGame) {
    const std::unique_ptr<Game> game = make_game("ultimate");
    EXPECT_EQ(game->key(after(*game, "C/NE ne/s S/W")), game->key(after(*game, "ec ch hd")));
    for (const auto& [notation, moves] : std::vector<std::pair<std::string, std::string>>{
             {"chess", "f6 h7 d2"},
             {"spreadsheet", "F4 H3 D8"},
             {"board-letter", "e3 c8 h4"},
             {"board-cell", "53 38 84"},
             {"board-cell-0", "42,27,73"},
             {"row-column", "46 38 84"},
             {"row-column-0", "3 5, 2 7, 7 3"},
             {"openspiel", "[4, 2, 7, 3]"},
         }) {
        EXPECT_EQ(respelled(*game, moves, notation), "ec ch hd") << notation;
    }
    EXPECT_THAT(error_of([&] { respelled(*game, "53 3", "board-cell"); }), HasSubstr("move 2"));
    EXPECT_THAT(error_of([&] { respelled(*game, "50", "board-cell"); }), HasSubstr("from 1 to 9"));
    for (const char* move : {"e5", "51", "4"}) {
        EXPECT_THAT(error_of([&] { after(*game, move); }), HasSubstr("--notation")) << move;
    }
}

TEST(UltimateNotation, OpenSpielNamesTheBoardAgainWhenTheMoveIsFree) {
    const std::unique_ptr<Game> game = make_game("ultimate");
    EXPECT_EQ(respelled(*game, "4 0 4 1 4 2 4 8 3", "openspiel"), "ea ae eb be ec ce id");
}

}  // namespace
}  // namespace zermelo::test
