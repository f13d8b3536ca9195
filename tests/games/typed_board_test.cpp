#include <gmock/gmock.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "support/catalogue.hpp"
#include "support/oracle.hpp"
#include "zermelo/detail/drawing.hpp"

namespace zermelo::test {
namespace {

// The position in its plain form, or the message.
std::string read_back(const Game& game, const std::string& text, std::optional<Player> side = std::nullopt) {
    std::string plain;
    const std::string error = error_of([&] { plain = game.write_position(game.read_position(text, side)); });
    return plain.empty() ? error : plain;
}

TEST(TypedBoards, TheLabelledFormsAreReadOrRefused) {
    const std::unique_ptr<Game> game = make_game("plane3");
    std::ifstream file(TEST_DATA "/typed-boards.jsonl");
    int rows = 0;
    for (std::string line; std::getline(file, line); ++rows) {
        const nlohmann::json row = nlohmann::json::parse(line);
        if (row.contains("position")) {
            EXPECT_EQ(read_back(*game, row["text"]), row["position"].get<std::string>()) << line;
        } else {
            EXPECT_THAT(error_of([&] { game->read_position(row["text"].get<std::string>(), std::nullopt); }),
                        testing::HasSubstr(row["refused_naming"].get<std::string>()));
        }
    }
    EXPECT_EQ(rows, 22);
}

TEST(TypedBoards, OtherFormsOfOneBoard) {
    const std::unique_ptr<Game> game = make_game("plane3");
    for (const char* text : {
             "XO\n X\nO",
             "X\tO\n\tX\nO\n",
             "XO  X O  ",
             "XO. .X. O..",
             "[[1,2,0],[0,1,0],[2,0,0]]",
             "120\n010\n200",
             "1 2 0\n0 1 0\n2 0 0\nResult: 1-0",
             "int board[3][3] = {{1,2,0},{0,1,0},{2,0,0}};",
             "```XO.\n.X.\nO..```",
             "[CODE=text]XO.\n.X.\nO..[/CODE]",
             "box\nXO.\n.X.\nO..",
             "X|O| \n-+-+-\n |X| \n-+-+-\nO| | \nX: Alice  O: Bob",
             "12.\n.1.\n2..",
             "[[1. 2. 0.]\n [0. 1. 0.]\n [2. 0. 0.]]",
             "   0  1  2\n0  1  2  0\n1  0  1  0\n2  2  0  0",
             "x,o,b,b,x,b,o,b,b",
             "  a b c\n3 X O b\n2 b X b\n1 O b b",
             "XOE\nEXE\nOEE",
             "xob\n---\nbxb\n---\nobb",
             "Board:\n\nX O +\n\n+ X +\n\nO + +",
             "--- Game 1 ---\nXO-\n-X-\nO--",
             "X|O|\n=+=+=\n |X|\n=+=+=\nO| |",
             "X O +\n+ X +\nO + +",
             "X O EMPTY\nEMPTY X EMPTY\nO EMPTY EMPTY",
             "[CODE]XO-\n---\n-X-\n---\nO--[/CODE]",
             "<pre>\nXO\n X\nO\n</pre>",
             "+---+\n|XO |\n| X |\n|O  |\n+---+",
             "---------\n| X O   |\n|   X   |\n| O     |\n---------",
             "board = \"XO  X O  \"",
             "[[1,-1,None],[None,1,None],[-1,None,None]]",
             "XO.,.X.,O..",
             "X,O,,,X,,O,,",
             "XO.\\n.X.\\nO..",
             "Board: XO./.X./O..",
             "\"XO./.X./O..\"",
             "XO.\r.X.\rO..\r",
             "> XO.\n> .X.\n> O..",
             "1. X O .\n2. . X .\n3. O . .",
             "  a b c\n3 X O\n2   X\n1 O",
             "a b c\nX O . 3\n. X . 2\nO . . 1",
             "X's turn (move 5)\nXO.\n.X.\nO..",
             "❌⭕⬜\n⬜❌⬜\n⭕⬜⬜",
             "[X][O][ ]\n[ ][X][ ]\n[O][ ][ ]",
             "X | O | 3\n---------\n4 | X | 6\n---------\nO | 8 | 9",
             "_X_|_O_|___\n___|_X_|___\n O |   |   ",
             "   |   |\n X | O |\n___|___|___\n   |   |\n   | X |\n___|___|___\n   |   |\n O |   |\n   |   |",
             "|   |   |   |\n|---|---|---|\n| X | O |   |\n|   | X |   |\n| O |   |   |",
             "||a|b|c|\n|:-:|:-:|:-:|:-:|\n| **3** |X|O| |\n| **2** | | **X** | |\n| **1** |O| | |",
             "\"X\",\"O\",\"\"\n\"\",\"X\",\"\"\n\"O\",\"\",\"\"",
             "['X','O','','','X','','O','','']",
             "{\"board\": [\"XO.\", \".X.\", \"O..\"]}",
             "board = [\n  ['X', 'O', ' '],\n  [' ', 'X', ' '],\n  ['O', ' ', ' '],\n]",
             "[\n [\n  \"X\",\n  \"O\",\n  null\n ],\n [null, \"X\", null], [\"O\", null, null]\n]",
             "array([[ 1, -1,  0],\n       [ 0,  1,  0],\n       [-1,  0,  0]], dtype=int8)",
             "[[ 1. -1.  0.]\n [ 0.  1.  0.]\n [-1.  0.  0.]]",
             "[1 -1 0; 0 1 0; -1 0 0]",
             "   0  1  2\n0  1 -1  0\n1  0  1  0\n2 -1  0  0",
         }) {
        EXPECT_EQ(read_back(*game, text), "XO./.X./O..") << text;
    }
}

TEST(TypedBoards, WhatIsAmbiguousOrDoesNotFitIsRefused) {
    const std::unique_ptr<Game> game = make_game("plane3");
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"X O\n  X\nO", "ambiguous"},
             {"  XO\n   X\n  O", "ambiguous"},
             {"|X|O|\n| | |\n| | |", "ambiguous"},
             {"XO/X/O", "row 1"},
             {"#XO\n#X \n#O ", "ambiguous"},
             {"X\tO", "9 marks"},
             {"X | O | X\n---|---|---\n  | O |  \n", "3 rows"},
             {std::string(200'000, 'X'), "9 marks"},
             {"XO.. .X. O.", "row 1"},
             {"X,O\n,X,\nO,,", "row 1"},
             {"[[X,O],[.,.,X,.],[O,.,.]]", "row 1"},
             {"X|O|.|.\n.|X|.|.\nO|.|.|.", "not 4"},
             {"X| |O|.\n.|X|.\nO|.|.", "row 1"},
             {"XO..X.O.", "9 marks, not 8"},
             {"XO.\n.X.\nO..\n...", "3 rows"},
             {"4 . . .\n3 X O .\n2 . X .\n1 O . .\n  a b c", "3 rows"},
             {"XQO/.../...", "\"XQO\""},
             {"[[1,2,0],[0,1,0],[3,0,0]]", "\"3\""},
             {"[[1,-1,0],[0,1,0],[2,0,0]]", "unknown mark"},
             {"RY./.R./Y..", "--marks"},
             {"1 0 0\n0 2 0\n0 1 2\n0 0 0", "3 rows"},
             {"| X | O |   |", "3 rows"},
             {"XOb/.X./O..", "--marks"},
             {"| x |\n| |\n| o |", "collapsed"},
             {"| x o |\n| x |\n|   o |", "row 1"},
             {"XO- first\n---\n-X-\n---\nO-- last", "words among its marks"},
             {"X O -\n---\n- X O", "3 rows"},
             {"My game:\n\nXOX\nOXO", "3 rows"},
             {"X0./.X./0..", "\"0\""},
             {"O to move\nXO.\n...\n..O", "X to move, not O"},
         }) {
        EXPECT_THAT(read_back(*game, text), testing::HasSubstr(cause)) << text;
    }
    EXPECT_THAT(read_back(*make_game("plane:w=4,h=3"), "XO. ... ... ..."), testing::HasSubstr("3 rows"));
}

TEST(TypedBoards, SpacesPlaceTheMarksInsideAFrameAndAfterAnIndent) {
    const std::unique_ptr<Game> game = make_game("plane3");
    for (const char* text : {"|X  |\n| O |\n|  X|", "│ X     │\n│   O   │\n│     X │", "\tX\n\t  O\n\t    X\n"}) {
        EXPECT_EQ(read_back(*game, text), "X../.O./..X") << text;
    }
    EXPECT_EQ(read_back(*game, "   | X |\n   | O |\n   |   |"), ".X./.O./...");
    EXPECT_EQ(read_back(*make_game("connect4:w=4,h=2"), "|    |\n| XO |\n 1234"), "..../.XO.");
}

TEST(TypedBoards, ACaptionMayNameTheSideToMove) {
    const std::unique_ptr<Game> game = make_game("plane3");
    const auto side_after = [&](const std::string& caption) {
        return game->to_move(game->read_position("XO.\n...\n...\n" + caption, std::nullopt));
    };
    for (const char* caption : {"O to move. X wins.", "O's move", "Current player: O", "**O** to play and win",
                                "Turn: O!", "Puzzle 3: O to move", "It's O's turn now", "White (O) to move",
                                "Next player: O", "Whose turn: O", "Next up: O"}) {
        EXPECT_EQ(side_after(caption), Player::o) << caption;
    }
    for (const char* caption :
         {"After O's move", "Move 2: O", "Last move: O", "Player 1 is X, player 2 is O", "bad move by o?",
          "o never makes the right move", "next O loses", "why does O move there"}) {
        EXPECT_EQ(side_after(caption), Player::x) << caption;
    }
    EXPECT_THAT(read_back(*game, "XO.\n...\n...\nI expected O to play better"), testing::HasSubstr("--to-move"));
    EXPECT_EQ(game->to_move(game->read_position("120\n000\n000\nPlayer 2 to move", std::nullopt)), Player::o);
    EXPECT_EQ(read_back(*game, "X|O|-\n-|X|-\n-|-|-\nX: Alice  O: Bob"), "XO./.X./...");
    EXPECT_EQ(read_back(*game, "0 1 2\n0 1 0\n0 0 2\nResult: 1-0"), ".XO/.X./..O");
    EXPECT_THAT(read_back(*game, "Turn: O\nXO.\n...\n...", Player::x), testing::HasSubstr("says that O is to move"));
}

// One way to draw any grid.
struct Form {
    std::string free;
    std::string left;
    std::string between;
    std::string right;
    std::string rule = {};  // for each cell, between the rows
    bool has_labels = false;
    bool is_trimmed = false;

    std::string draw(const std::string& plain, int width) const {
        const int height = static_cast<int>(plain.size() + 1) / (width + 1);
        std::string text = "```\n";
        for (int column = 0; column < width && has_labels; ++column) text += {' ', static_cast<char>('a' + column)};
        if (has_labels) text += '\n';
        for (int row = 0; row < height; ++row) {
            for (int column = 0; column < width && row > 0 && !rule.empty(); ++column) text += rule;
            if (row > 0 && !rule.empty()) text += '\n';
            text += (has_labels ? std::to_string(height - row) + ' ' : "") + left;
            for (int column = 0; column < width; ++column) {
                const char mark = plain[row * (width + 1) + column];
                text += (column > 0 ? between : "") + (mark == '.' ? free : std::string{mark});
            }
            text += right;
            if (is_trimmed) text.erase(text.find_last_not_of(" \t") + 1);
            text += '\n';
        }
        return text + "```\n";
    }
};

TEST(TypedBoards, EveryFormServesEveryGrid) {
    const std::vector<Form> forms{
        {"·", "    ", " ", ""},
        {"-", "", "", ""},
        {"-", "", " ", "", "--"},
        {"-", "", " | ", "", "----"},
        {"_", "", "|", "", "", true},
        {"", "", "\t", ""},
        {"", "", "\t", "", "", false, true},
        {"", "", ",", ""},
        {" ", " ", " | ", " ", "---+", false, true},
        {" ", "  | ", " | ", " |", "+---"},
        {" ", "| ", " | ", " |", "", true},
        {" ", "│ ", " │ ", " │", "┼───", true},
        {"None", "[", ", ", "],"},
        {"•", "\t", "\t", "", "", true},
    };
    std::mt19937 random(1);
    for (const auto& [width, height] : {std::pair(3, 3), {4, 3}, {3, 5}, {7, 6}, {2, 2}, {15, 15}, {19, 2}}) {
        const auto game =
            make_game("plane:k=2,rule=maker-breaker,w=" + std::to_string(width) + ",h=" + std::to_string(height));
        for (int round = 0; round < 5; ++round) {
            for (const Position& position : random_game(*game, random)) {
                const std::string plain = game->write_position(position);
                for (const Form& form : forms) {
                    const std::string text = form.draw(plain, width);
                    if (text.find_first_not_of("`\n") == std::string::npos) continue;
                    ASSERT_EQ(read_back(*game, text), plain) << text;
                }
            }
        }
    }
}

TEST(TypedBoards, WhateverIsDrawnReadsBack) {
    std::mt19937 random(2);
    for (const char* spec :
         {"plane3", "plane:w=1,h=4,k=2", "plane:w=9,h=1", "gomoku", "connect4", "cube3", "cube:n=3,d=5",
          "qubic:gravity=true", "hexagonal", "wild", "nim", "domineering", "dots-and-boxes", "ultimate",
          "ultimate:rules=playable", (RULE_FILES "/sim.toml"), (RULE_FILES "/fano.toml")}) {
        const std::unique_ptr<Game> game = make_game(spec);
        for (const Position& position : random_game(*game, random)) {
            const std::string plain = game->write_position(position);
            ASSERT_EQ(read_back(*game, game->spec() + "\n\n" + game->drawing().draw(position) + "\nEffort: 3 nodes\n"),
                      plain)
                << game->drawing().draw(position);
            std::vector<Move> moves;
            game->moves(position, moves);
            Notes notes;
            for (const Move move : moves)
                notes.emplace_back(move, std::array{"W13*", "L2", "D", "?"}[notes.size() % 4]);
            const std::string picture = game->drawing().draw_notes(position, notes);
            ASSERT_TRUE(picture.empty() || read_back(*game, picture) == plain) << picture << read_back(*game, picture);
        }
    }
}

// A slip may give a message or another board, but never a crash.
TEST(TypedBoards, AMangledBoardIsReadOrRefusedWithAMessage) {
    const std::unique_ptr<Game> game = make_game("plane3");
    const std::vector<std::string> pieces{"X", "O",  ".",  "-",    " ",  "\n", "|",           ",",  "[",
                                          "]", "'",  "1",  "0",    "-1", "a",  "+",           "\t", "/",
                                          ":", "no", "**", "\xC3", "…",  ";",  "99999999999", "("};
    std::mt19937 random(3);
    int read = 0;
    for (int round = 0; round < 5000; ++round) {
        std::string text = std::array{"X O .\n. X .\nO . .", "[['X','O',''],['','X',''],['O','','']]", ""}[round % 3];
        for (auto slips = 1 + random() % 6; slips > 0; --slips) {
            text.replace(random() % (text.size() + 1), random() % 2, pieces[random() % pieces.size()]);
        }
        const std::string result = read_back(*game, text);
        read += result.size() == 11 ? 1 : 0;
        ASSERT_TRUE(result.size() == 11 || result.ends_with('.')) << text;
    }
    EXPECT_GT(read, 50);
}

}  // namespace
}  // namespace zermelo::test
