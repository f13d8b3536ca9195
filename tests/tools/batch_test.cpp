#include <fstream>

#include "support/reports.hpp"

namespace zermelo::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

std::vector<std::string> positions_in(const Finished& finished) {
    std::vector<std::string> positions;
    for (const json& row : objects_in(finished.out)) positions.push_back(row.value("position", "error"));
    return positions;
}

// Without a search.
Finished read_batch(const std::string& options, const std::string& text) {
    return run("count --perft 0 --json --batch - --game " + options, text);
}

TEST(Records, EachIsReadWithItsOptionsAndNeverMisreadWithout) {
    std::ifstream file(TEST_DATA "/records.jsonl");
    int rows = 0;
    for (std::string line; std::getline(file, line); ++rows) {
        const json record = json::parse(line);
        const std::string text = record["text"];
        const std::string how = record["how"];
        const auto read = [&](const std::vector<std::string>& options) {
            std::vector<std::string> words = command_line("count --perft 0 --json --game " + record.value("game", ""));
            words.insert(words.end(),
                         {how == "position" ? "--position-file" : "--" + how, how == "moves" ? text : "-"});
            words.insert(words.end(), options.begin(), options.end());
            return Process(words, text).wait();
        };
        const std::vector<std::string> wanted = record["positions"];
        const Finished with = read(record["options"]);
        EXPECT_EQ(positions_in(with), wanted) << line << with.err;
        if (record.contains("to_move"))
            expect_fields(json::parse(with.out), json{{"to_move", record["to_move"]}}.dump());
        const std::string without = record["without_options"];
        if (without == "not tried") continue;
        const Finished bare = read({});
        if (bare.exit_code == 0) {
            EXPECT_EQ(positions_in(bare), wanted) << line;
            continue;
        }
        EXPECT_NE(without, "read") << line << bare.err;
        EXPECT_THAT(positions_in(bare), testing::Each("error")) << line;
        const std::vector<std::string> options = record["options"];
        EXPECT_THAT(bare.err, HasSubstr(options.empty() ? "zermelo: " : options[options.size() - 2])) << line;
    }
    EXPECT_EQ(rows, 24);
}

TEST(BatchShape, ManyTablesHoldTheSameTwoPositions) {
    const std::vector<std::string> wanted{"XO./.X./...", "X.O/.O./..X"};
    for (const auto& [options, text] : std::vector<std::pair<std::string, std::string>>{
             {"", "014\n0482\n"},
             {"", "0,1,4\n0,4,8,2\n"},
             {"", "0 1 4\n0 4, 8 2\n"},
             {"", "[0, 1, 4]\n[\"a3\", \"b2\", \"c1\", \"c3\"]\n"},
             {"", "1. a3 b3 2. b2\na3b2c1c3\n"},
             {"", "moves\n0,1,4\n0,4,8,2\n"},
             {"", "014 5\n0482 6\n"},
             {"", "moves,note\n014,a\tb\n0482,c\n"},
             {"", "014   -1\n0482   3\n"},
             {"", "014\t5\n0482\t6\n"},
             {"", "0 1 4,5\n0 4 8 2,6\n"},
             {"", "a3 b3 b2,c1\na3 b2 c1 c3,a1\n"},
             {"", "0,1,4;5\n0,4,8,2;6\n"},
             {"", "\"0,1,4\",5\n\"0,4,8,2\",6\n"},
             {"", "id,moves,score\n1,014,5\n2,0482,6\n"},
             {"", "n;played;best\n1;014;5\n2;0482;6\n"},
             {"", ",Board,Label\r\n0,XO./.X./...,1\r\n,,\r\n1,X.O/.O./..X,0\r\n"},
             {"", "1\tXO./.X./...\n2\tX.O/.O./..X\n"},
             {"", "XO./.X./... X\nX.O/.O./..X draw\n"},
             {"", "0,1,4\nX.O/.O./..X,second\n"},
             {"", "sep=;\nboard;value\nXO./.X./...;0,5\nX.O/.O./..X;1,5\n"},
             {"", "XO  X    ,1\nX O O   X,0\n"},
             {"", "note,state\n\"a, \"\"b\"\"\",\"XO.\n.X.\n...\"\nc,\"X.O\n.O.\n..X\n\"\n"},
             {"", "X,O,,,X,,,,\nX,,O,,O,,,,X\n"},
             {"", "X\tO\t\t\tX\t\t\t\t\t1\nX\t\tO\t\tO\t\t\t\tX\t0\n"},
             {"", "TL,TM,TR,ML,MM,MR,BL,BM,BR,class\nx,o,b,b,x,b,b,b,b,true\nx,b,o,b,o,b,b,b,x,false\n"},
             {"", "win;x;o;b;b;x;b;b;b;b\nwin;x;b;o;b;o;b;b;b;x\n"},
             {"", "1 -1 0 0 1 0 0 0 0 8\n1 0 -1 0 -1 0 0 0 1 6\n"},
             {"", "0,1,2,3,4,5,6,7,8,label\n1,2,0,0,1,0,0,0,0,0\n1,0,2,0,2,0,0,0,1,0\n"},
             {"", "120010000\n102020001\n"},
             {"", "120010000,1\n102020001,0\n"},
             {"", "(;SZ[3];B[aa];W[ba];B[bb])\n(;B[aa];W[bb];B[cc];W[ca])\n"},
             {"", "MOVE1,MOVE2,MOVE3,MOVE4,CLASS\n0,1,4,?,win\n0,4,8,2,loss\n"},
             {"", "X,y\nXO./.X./...,1\nX.O/.O./..X,0\n"},
             {"", ",0\n0,XO./.X./...\n1,X.O/.O./..X\n"},
             {"", "id,board\n#1,XO./.X./...\n# a comment\n2,X.O/.O./..X\n"},
             {"", "014\t\"\n0482\t\"\n"},
             {"", "0 1 4 \n0482\n"},
             {"", "014 1 2 3 5 6\n0482 -1 1 3 5 6\n"},
             {"--marks x,o,b", ",0,1,2,3,4,5,6,7,8,9\n0,x,o,b,b,x,b,b,b,b,p\n1,x,b,o,b,o,b,b,b,x,n\n"},
             {"--marks X,O,#", "XO##X####\nX#O#O###X\n"},
             {"--column board", "# board\nid,board\n1,XO./.X./...\n2,X.O/.O./..X\n"},
             {"--column 1", "014 5\n0482\n"},
             {"--column 2", "1,014\n2,0482\n"},
             {"--column 1", "0 1 4\n0 4 8 2\n"},
             {"--column 1-", "01 4\n048 2\n"},
             {"--column 1-4", "0,1,4,,win\n0,4,8,2,win\n"},
             {"--column After", "before,after\nXO./.../...,XO./.X./...\nX../.O./..X,X.O/.O./..X\n"},
             {"--column line", "# best\tline\n8\t014\n6\t0482\n"},
             {"--column a-i", "id,a,b,c,d,e,f,g,h,i\n1,X,O,,,X,,,,\n2,X,,O,,O,,,,X\n"},
             {"--marks R,Y", "RY..R....;1\nR.Y.Y...R;0\n"},
             {"--marks 2,1,0", "2,1,0,0,2,0,0,0,0,win\n2,0,1,0,1,0,0,0,2,win\n"},
             {"--notation cell-1", "125 6\n1593 7\n"},
             {"--notation row-column-0", "0,0 0,1 1,1\n0,0, 1,1, 2,2, 0,2\n"},
             {"--notation row-column-0", "\"(0,0),(0,1),(1,1)\",1\n\"(0,0),(1,1),(2,2),(0,2)\",0\n"},
         }) {
        const Finished finished = read_batch("plane3 " + options, text);
        EXPECT_EQ(positions_in(finished), wanted) << text << finished.err;
    }
}

TEST(BatchShape, ATableThatIsInDoubtIsRefusedAsAWhole) {
    for (const auto& [options, text, cause] : std::vector<std::array<std::string, 3>>{
             {"plane3", "1,014\n2,0482\n", "--column 2"},
             {"plane3", "0,1,4,win\n0,4,8,win\n", "--column 1-3"},
             {"plane3", "0\t1\t4\n0\t4\t8\n", "--column 1-3"},
             {"plane3", "before,after\nXO./.../...,XO./.X./...\n", "--column 2"},
             {"plane3", "0,0,0,0,1,0,0,0,0,0\n", "--column 2-10"},
             {"plane3", "4 0,1\n4 1,0\n", "--column 1"},
             {"plane3", "b2 a3 0\nb2 b3 5\n", "a move or a label"},
             {"plane3", "5 9\n5 1\n9 1\n", "--notation cell-1"},
             {"connect4", "44 5\n43 1\n", "--column 1"},
             {"connect4", "3 0\n3 3\n0 1\n", "--notation column-0"},
             {"gomoku", "0,0, 1,1, 2,0\n3,3, 1,2, 2,0\n", "offset"},
             {"gomoku", "Piskvorky 15x15, 11:11, 0\n5,6,0\n", "--position-file"},
             {"plane3 --column best", "moves,label\n014,1\n", "no column \"best\""},
             {"plane3 --column 3", "moves,label\n014,1\n", "no column \"3\""},
             {"plane3 --column a", "a,a\n014,1\n", "several columns"},
             {"plane3", "c1,c3,c2,c4,c5,c6,c7,c8,c9\nx,o,b,b,x,b,b,b,b\n", "out of order"},
             {"plane3", "1,b2 a1\n2,b2 a2\n", "--column 2"},
             {"plane3", "a,b,c,label\n4,0,8,win\n3,,,loss\n", "--column 1-3"},
             {"connect4", "111 4453\n112 5544\n", "--column 2"},
             {"connect4", "57,15\n44,12\n", "--column 1"},
             {"gomoku --notation row-column-0", "7,7 8,8 black\n7,7 6,8 white\n", "a move or a label"},
             {"plane3 --marks R", "014\n", "two or three"},
         }) {
        expect_refused("count --perft 0 --batch - --game " + options, cause, text);
    }
    expect_refused("solve --game plane3 --column 1", "Add --batch");
}

TEST(BatchShape, ARowThatDoesNotFitIsNeitherMisreadNorDropped) {
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"moves,label\n0,1,4,win\n014,win\n", "4 columns"},
             {"id,moves\n1\n2,014\n", "1 column"},
             {"board,score\n,(points)\nXO./.X./...,1\n", "is empty"},
             {"id,moves\n1,4,0\n2,014\n", "3 columns"},
             {"4,1\nXO./.X./...,1\n", "in quotes"},
             {"0,4,4\n0,1,4\n", "already taken"},
             {"XXX/OOO/...\tdraw\nXO./.X./...\twin\n", "both"},
             {"My games\nboard,label\nXO./.X./...,1\n", "neither a position"},
             {"1,XO./.Q./...\n2,XO./.X./...\n", "\"Q\""},
         }) {
        const Finished finished = read_batch("plane3", text);
        EXPECT_THAT(positions_in(finished), testing::ElementsAre("error", "XO./.X./...")) << text;
        EXPECT_THAT(finished.err, HasSubstr(cause)) << text;
    }
    EXPECT_THAT(positions_in(read_batch("plane3", "1,RY..R....\n2,R.Y.Y...R\n")), testing::Each("error"));
}

TEST(BatchShape, IsKeptBeyondTheFirstRows) {
    std::string text;
    for (int i = 0; i < 500; ++i) text += "0482 6\n";
    EXPECT_EQ(positions_in(read_batch("plane3", text + "4 0\n")).back(), ".../.X./...");
}

TEST(BatchShape, AWholeGameIsNoHeader) {
    EXPECT_THAT(positions_in(read_batch("plane3", "4,0,1,7,3,5,2,6,8\n4,0,1,7,3,5,2,6,6\n")),
                testing::ElementsAre("OXX/XXO/OOX", "error"));
}

TEST(BatchShape, ALateTabStillSetsOffALabel) {
    std::string text;
    for (int i = 0; i < 500; ++i) text += "4 0\n";
    EXPECT_EQ(positions_in(read_batch("plane3", text + "4 1\tc1\n")).back(), ".O./.X./...");
}

TEST(BatchShape, TheEmptyBoardIsARow) {
    for (const auto& [options, text] :
         std::vector<std::pair<std::string, std::string>>{{"", "         \n    X    \n"},
                                                          {"", "a,b,c,d,e,f,g,h,i\n,,,,,,,,\n,,,,X,,,,\n"},
                                                          {"", "moves\n\"\"\n4\n"},
                                                          {"--column 1", " 1\n4 1\n"}}) {
        EXPECT_THAT(positions_in(read_batch("plane3 " + options, text)),
                    testing::ElementsAre(".../.../...", ".../.X./..."))
            << text;
    }
}

TEST(BatchShape, UltimatesOwnSemicolonsAreNoColumns) {
    const std::string position =
        objects_in(run("count --perft 0 --json --game ultimate --moves ea").out).at(0)["position"];
    for (const char* rest : {"", ",4", ";4", "\t4", " draw"})
        EXPECT_THAT(positions_in(read_batch("ultimate", position + rest)), testing::ElementsAre(position)) << rest;
}

TEST(BatchColumns, OneMaySayWhoMoves) {
    const std::vector<json> rows =
        objects_in(read_batch("plane3", "board,to_move\nXO./.../...,O\nXO./.../...,x\n").out);
    expect_fields(rows.at(0), R"({"to_move": "O"})");
    expect_fields(rows.at(1), R"({"to_move": "X"})");
    expect_report("count --perft 0 --game plane3 --marks O,X --batch -", R"({"to_move": "X"})", 0,
                  "board,turn\nOX./.../...,O\n");
    expect_report("count --perft 0 --game plane3 --batch -", R"({"to_move": "O"})", 0, "board,to_move\n120000000,2\n");
}

TEST(BatchColumns, TheOthersGoToJson) {
    const std::vector<json> rows =
        objects_in(run("solve --game plane3 --json --batch -", "moves,result,a,a\n41,\"5\"\" \",1,2\n44,?,,\n").out);
    expect_fields(rows.at(0), R"({"result": "X", "columns": {"result": "5\" ", "a": "1", "a_4": "2"}})");
    expect_fields(rows.at(1), R"({"line": 3, "columns": {"result": "?", "a": "", "a_4": ""}})");
    expect_report("solve --game plane3 --batch -", R"({"columns": {"2": "-1"}})", 0, "014 -1");
}

TEST(BatchColumns, AllGoToCsvAndStayText) {
    const Finished finished = run("count --game plane3 --perft 1 --csv --batch -",
                                  "position;note\n\"4,1\";=1+1\n40;-1\n44;\"say \"\"no\"\"\"\n");
    EXPECT_EQ(finished.exit_code, 2);
    EXPECT_THAT(finished.out, testing::StartsWith("position,note,zermelo_position,to_move,plies,perft,stopped,error\n"
                                                  "\"4,1\",'=1+1,.O./.X./...,X,1,7,,\n"
                                                  "40,-1,O../.X./...,X,1,7,,\n"
                                                  "44,\"say \"\"no\"\"\",,,,,,\"line 4: move 2"));
}

TEST(BatchColumns, CsvCanBeReadAgain) {
    const std::string table =
        run("analyze --game plane3 --csv --batch -", "XO./.X./...\tfirst\n-X-/---/---\tsecond\n").out;
    EXPECT_THAT(table, HasSubstr("first,XO./.X./...,O,X,X,4,8,c1,"));
    EXPECT_THAT(positions_in(read_batch("plane3", table)), testing::ElementsAre("XO./.X./...", ".X./.../..."));
    EXPECT_THAT(run("solve --game plane3 --csv").out, testing::StartsWith("position,to_move,result,"));
    expect_refused("solve --game plane3 --csv --json", "together");
    expect_refused("lines --game plane3 --csv", "--count");
}

}  // namespace
}  // namespace zermelo::test
