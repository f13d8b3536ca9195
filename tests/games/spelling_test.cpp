#include <gmock/gmock.h>

#include "support/catalogue.hpp"
#include "support/oracle.hpp"
#include "zermelo/detail/position_input.hpp"

namespace zermelo::test {
namespace {

using testing::HasSubstr;

// The position after the input, or the message.
std::string reached(const std::string& spec, const detail::PositionInput& input) {
    const std::unique_ptr<Game> game = make_game(spec);
    std::string position;
    const std::string error = error_of([&] {
        const Position end = detail::read_record(*game, input, 1 << 30).end;
        position = game->write_position(end) + ' ' + std::string(name(game->to_move(end)));
    });
    return position.empty() ? error : position;
}

struct Spelling {
    std::string game, moves, notation, expected;

    std::string read() const {
        return reached(game, {.moves = moves, .notation = notation.empty() ? std::nullopt : std::optional(notation)});
    }
};

TEST(Spelling, OtherFormsMeanTheSameMoves) {
    for (const Spelling& spelling : std::vector<Spelling>{
             {"gomoku", "['h8', 'i9', 'j10']", "", "h8 i9 j10"},
             {"gomoku", "H8I9J10", "", "h8 i9 j10"},
             {"gomoku", "h8_i9-j10", "", "h8 i9 j10"},
             {"gomoku", "h8 -> i9; j10", "", "h8 i9 j10"},
             {"gomoku", "1.h8 i9\n2.j10", "", "h8 i9 j10"},
             {"gomoku", "1) h8 2) i9 3) j10", "", "h8 i9 j10"},

             {"gomoku", "112,98 84,0", "", "h8 i9 j10 a15"},
             {"gomoku", "(8, 8), (7, 9)", "row-column", "h8 i9"},
             {"gomoku", "1. 8,8 9,7 2. 10,6", "column-row", "h8 i9 j10"},
             {"gomoku", "7-7 8-6", "column-row-0", "h8 i9"},
             {"gomoku", "0,0, -1,-1", "offset", "h8 g9"},
             {"gomoku", "-1,-1, 0,0", "offset", "g9 h8"},
             {"gomoku", "h8i7", "spreadsheet", "h8 i9"},
             {"gomoku", "7,8 6,9", "cell-0", "h15 i15 g15 j15"},
             {"plane:w=4,h=3", "3,4 1,2", "row-column", "d1 b3"},
             {"plane3", "4,0 1,7", "", "b2 a3 b3 b1"},
             {"plane3", "4-0-1", "", "b2 a3 b3"},
             {"plane3", "[]", "", ""},
             {"plane3", "519", "cell-1", "b2 a3 c1"},
             {"plane3", "-1 -1\n1 1\n0 2", "row-column-0", "b2 c3"},
             {"plane3", "22 13", "row-column", "b2 c3"},
             {"plane3", "x(1,1) o(0,2)", "openspiel", "b2 c3"},
             {"plane3", "[4, 2]", "openspiel", "b2 c3"},
             {"qubic", "[1, 64]", "cell-1", "0 63"},
             {"connect4", "ddec", "", "4453"},
             {"connect4", "1. d1 d2 2. e1 c1", "", "4453"},
             {"connect4", "4,4 5,3", "", "4453"},
             {"connect4", "1. 4 4 2. 5 3", "", "4453"},
             {"connect4", "3342", "column-0", "4453"},
             {"connect4", "x3 o3 x4 o2", "openspiel", "4453"},
             {"connect4", "(5,3) (4,3) (5,4)", "row-column-0", "445"},
             {"ultimate", "1. ee ea 2. ae", "", "ee ea ae"},
             {"ultimate", "eeea_ae", "", "ee ea ae"},
             {"ultimate", "1. 55 51 2. 15", "board-cell", "ee ea ae"},
             {"ultimate", "5.5 5-1", "board-cell", "ee ea"},
             {"nim", "[\"1:1\", \"2:1\"]", "", "1:1 2:1"},
         }) {
        const std::unique_ptr<Game> game = make_game(spelling.game);
        EXPECT_THAT(spelling.read(), testing::StartsWith(game->write_position(after(*game, spelling.expected)) + ' '))
            << spelling.moves;
    }
}

TEST(Spelling, WhatHasTwoReadingsOrNoneIsRefused) {
    for (const Spelling& spelling : std::vector<Spelling>{
             {"gomoku", "7,8", "", "--notation"},
             {"gomoku", "7,8 6,9,5,4", "", "--notation"},
             {"gomoku", "1 h8 i9 2 j10", "", "count the moves"},
             {"plane3", "(1,2),(0,4)", "", "--notation"},
             {"plane3", "[", "", "move 1"},
             {"plane3", "1... b2", "", "move 1"},
             {"gomoku", "7 8, 6 9", "", "--notation"},
             {"gomoku", "7,8\n6,9\n", "", "--notation"},
             {"gomoku", "7,8, 6,9, 17,3", "", "--notation"},
             {"gomoku", "7-8 6-9", "", "--notation"},
             {"gomoku", "h8 i9 1-0", "", "move 3"},
             {"gomoku", "1. h8 3. i9", "", "move 1"},
             {"gomoku", "7,8,0 6,9,4", "column-row", "needs a pair"},
             {"gomoku", "0,8", "row-column", "row from 1 to 15"},
             {"gomoku", "8,0", "offset", "column from -7 to 7"},
             {"plane3", "(1,2)", "", "--notation"},
             {"plane3", "[4. 0. 1.]", "", "move 1"},
             {"plane3", "[1. 2. 3.]", "", "move 1"},
             {"plane3", "-1 -1", "", "--notation"},
             {"plane3", "1 1 -1 -1", "row-column-0", "move 2"},
             {"plane3", "1,1 1,1", "row-column-0", "\"1,1\", which is b2"},
             {"plane3", "1", "column-0", "without gravity"},
             {"qubic", "1,1", "row-column", "rectangle"},
             {"connect4", "d2", "", "falls to d1"},
             {"connect4", "6,4 5,4", "", "--notation"},
             {"connect4", "4 0", "", "column-0"},
             {"ultimate", "4 4 -1 -1", "row-column-0", "move 2"},
         }) {
        EXPECT_THAT(spelling.read(), HasSubstr(spelling.expected)) << spelling.moves;
    }
}

TEST(Spelling, MovesAfterABoardWithOtherLabelsNeedANotation) {
    const std::string numbered = "X|2|3\n4|O|6\n7|8|9";
    EXPECT_THAT(reached("plane3", {.position = numbered, .moves = "3"}), HasSubstr("--notation cell-1"));
    EXPECT_EQ(reached("plane3", {.position = numbered, .moves = "3", .notation = "cell-1"}), "X.X/.O./... O");
    EXPECT_EQ(reached("plane3", {.position = numbered, .moves = "c3"}), "X.X/.O./... O");
    const std::string downward = "  a b c\n1 X . .\n2 . O .\n3 . . .";
    EXPECT_THAT(reached("plane3", {.position = downward, .moves = "c1"}), HasSubstr("--notation spreadsheet"));
    EXPECT_EQ(reached("plane3", {.position = downward, .moves = "c1", .notation = "default"}), "X../.O./..X O");
    EXPECT_THAT(reached("connect4:w=4,h=2", {.position = "....\nX...\n0123", .moves = "1"}), HasSubstr("column-0"));
}

TEST(GameRecords, GiveTheirMainLine) {
    for (const auto& [text, expected] : std::vector<std::pair<std::string, std::string>>{
             {"(;GM[4]SZ[4:3]C[a \\] ;B[aa\\] (](;B[ba]\n;W[dc](;B[bb])(;B[cc]))(;B[ca]))", ".X../.X../...O O"},
             {"( ;FF[4]AB[aa:ba]AW[ac][dc]PL[W])", "XX../..../O..O O"},
             {"(;AB[aa]AW[bb];W[ca];B[da])", "X.OX/.O../.... O"},
             {"Piskvorky 4x3, 11:11, 0\r\n2,1,0\r\n4,3,12\r\nA.zip\r\n-1\r\n1,Freestyle\r\n", ".X../..../...O X"},
             {"My game:\n[code](;B[aa];W[resign])[/code]", "X.../..../.... O"},
             {"(;AB[cc:aa])", "AB[cc:aa]"},
             {"(;PL[white])", "PL"},
             {"Piskvorky 4x3, 11:11, 0\n1,1,0\n2;2;0", "2;2;0"},
             {"(;SZ[15];B[aa])", "15x15"},
             {"(;GM[1];B[aa])", "GM[1]"},
             {"(;B[aa];B[ba])", "move 2 to X"},
             {"(;B[aa];W[])", "W[]"},
             {"(;B[aa];W[aa])", "already taken"},
             {"(;B[aa];AW[bb])", "after its first move"},
             {"(;B[aa];W[ba]", "cut short"},
             {"(;B[aa])(;B[bb])", "several games"},
             {"Piskvorky 20x20, 11:11, 0\n1,1,0", "20x20"},
             {"Piskvorky 4x3, 11:11, 0\n5,1,0", "5,1,0"},
             {"Piskvorky 4x3, 11:11, 0\n1,1,0\n2;2;0\n3,3,0", "2;2;0"},
         }) {
        EXPECT_THAT(reached("plane:w=4,h=3", {.position = text}), HasSubstr(expected)) << text;
    }
}

// As OpenSpiel prints it.
std::string open_spiel_page(const Game& game, const Position& position) {
    const std::string plain = game.write_position(position);
    std::string text;
    for (int row = 0; row < 9; ++row) {
        for (int block = 0; block < 3; ++block)
            text += plain.substr(12 + 10 * (row / 3 * 3 + block) + row % 3 * 3, 3) + (block < 2      ? " "
                                                                                      : row % 3 == 2 ? "\n\n"
                                                                                                     : "\n");
    }
    const std::size_t target = plain.find('@');
    return text + "Current player: " + (plain[0] == 'X' ? "0" : "1") +
           "\nForced board: " + (target == std::string::npos ? "any" : std::to_string(target - 2));
}

TEST(UltimateGrid, OpenSpielsForcedBoardGivesThePosition) {
    const std::unique_ptr<Game> game = make_game("ultimate");
    std::mt19937 random(4);
    for (int round = 0; round < 5; ++round) {
        for (const Position& position : random_game(*game, random)) {
            const std::string page = open_spiel_page(*game, position);
            ASSERT_THAT(reached("ultimate", {.position = page}), testing::StartsWith(game->write_position(position)))
                << page;
        }
    }
    std::string page = open_spiel_page(*game, after(*game, "ea"));
    page.back() = '5';
    EXPECT_THAT(reached("ultimate", {.position = page}), HasSubstr("forced board 5"));
}

TEST(UltimateGrid, TheCellOrderTellsBoardsFromRows) {
    const std::string cells = "...X" + std::string(77, '.');
    EXPECT_THAT(reached("ultimate", {.position = cells}), HasSubstr("--cell-order boards"));
    EXPECT_EQ(reached("ultimate", {.position = cells, .cell_order = "boards"}), reached("ultimate", {.moves = "ad"}));
    EXPECT_EQ(reached("ultimate", {.position = cells, .cell_order = "rows-down"}),
              reached("ultimate", {.moves = "ba"}));
}

}  // namespace
}  // namespace zermelo::test
