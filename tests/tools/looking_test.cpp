// analyze, play and tree, as a user runs them.

#include <csignal>

#include "support/reports.hpp"
#include "support/scratch_folder.hpp"

namespace zermelo::test {
namespace {

using testing::HasSubstr;

const std::string with_nim = " --plugin \"" ZERMELO_EXAMPLES "/nim.so\"";

TEST(Analyze, GivesEachMoveWithThePliesThatCountIt) {
    const nlohmann::json report = nlohmann::json::parse(run("analyze --game plane3 --position XX./OO./... --json").out);
    expect_fields(report, R"({"result": "X", "plies": 1, "best_move": "2", "stopped": null})");
    ASSERT_EQ(report["moves"].size(), 5);
    expect_fields(report["moves"][0], R"({"move": "2", "result": "X", "plies": 1, "best": true})");
    expect_fields(report["moves"][1], R"({"move": "5", "result": "draw", "plies": null, "best": false})");
    expect_fields(report["moves"][2], R"({"move": "6", "result": "O", "plies": 2})");
    expect_report("analyze --game plane3 --position XXX/OO./...", R"({"result": "X", "plies": 0, "moves": []})");
}

TEST(Analyze, ItsPageReadsBack) {
    const ScratchFolder folder;
    const std::string lettered =
        folder.write("letters.toml", "cells = 4\ncell_names = ['A', 'D', 'L', 'W']\nlines = [[0, 1, 2]]\n");
    for (const std::string& game : std::vector<std::string>{
             lettered + " --moves D", "plane3 --to-move O --moves 40", "plane3 --moves 4 --goal win",
             "connect4:w=4,h=4 --moves 223", "cube3 --moves 13,0", "ultimate --moves ea,ae"}) {
        const std::string page = run("analyze --node-limit 300 --game " + game).out;
        const std::string asked = "solve --node-limit 0 --json --game ";
        const auto first = nlohmann::json::parse(run(asked + game).out);
        const Finished again = run(asked + game.substr(0, game.find(' ')) + " --position-file -", page);
        ASSERT_EQ(again.err, "") << page;
        expect_fields(nlohmann::json::parse(again.out),
                      nlohmann::json{{"position", first["position"]}, {"to_move", first["to_move"]}}.dump());
    }
}

TEST(Analyze, UnderALimitMarksEstimates) {
    const Finished finished = run("analyze --game plane9:k=5 --node-limit 50");
    EXPECT_EQ(finished.exit_code, 3);
    EXPECT_THAT(finished.out, testing::AllOf(HasSubstr("unknown, estimate +20   e5"), HasSubstr("node limit")));
    expect_report("analyze --game plane3 --moves 4 --evaluate", R"({"estimate": -4, "to_move": "O"})");
    expect_refused("analyze --game nim --evaluate" + with_nim, "has no evaluation");
}

TEST(Analyze, ServesPlugins) {
    EXPECT_THAT(run("analyze --game nim:heaps=1-2" + with_nim).out, HasSubstr("* wins in 3 plies    2:1"));
    expect_report("analyze --game pile --position 8 --evaluate" + plugin_option("judged-pile"), R"({"estimate": -7})");
    expect_refused("analyze --game pile --evaluate" + plugin_option("pile"), "has no evaluation");
    expect_report("analyze --game domineering:w=1,h=4 --evaluate --plugin \"" ZERMELO_EXAMPLES "/domineering.so\"",
                  R"({"estimate": 2})");
}

TEST(Analyze, ReviewsAGame) {
    EXPECT_THAT(run("analyze --game plane3 --moves 41702 --review").out,
                HasSubstr("Mistakes: move 2 (O b3), move 3 (X b1)."));
    EXPECT_THAT(run("analyze --game plane3 --moves 40 --review").out, HasSubstr("No move threw value away."));
    const Finished limited = run("analyze --game gomoku --moves h8,h9 --review --node-limit 5");
    EXPECT_EQ(limited.exit_code, 3);
    EXPECT_THAT(limited.out, HasSubstr("2 moves could not be judged"));
    expect_refused("analyze --game plane3 --review", "--moves");
}

TEST(Positions, ABatchOfNumbersIsStillAListOfMoves) {
    const std::vector<nlohmann::json> rows = objects_in(
        run("solve --game plane3 --batch - --json", "0 1 2 3 4 5 6 7 8\nXO--X-O--\n[[1,-1,0],[0,1,0],[-1,0,0]]\n").out);
    EXPECT_THAT(rows.at(0).value("error", ""), HasSubstr("already won"));
    EXPECT_EQ(rows.at(1)["position"], "XO./.X./O..");
    EXPECT_EQ(rows.at(2)["position"], "XO./.X./O..");
    expect_refused("solve --game nim --moves 1:1 --notation chess" + with_nim, "only one notation");
    expect_refused("solve --game ultimate --last-move ee", "needs the board");
}

TEST(Positions, ABatchMayHaveASpreadsheetsColumnsAndEmptyRows) {
    const Finished finished = run("solve --game plane3 --batch - --json", "\"4,0\",\r\n,,\r\nO../.X./...,first\r\n");
    EXPECT_EQ(finished.exit_code, 0);
    const std::vector<nlohmann::json> rows = objects_in(finished.out);
    ASSERT_EQ(rows.size(), 2);
    for (const nlohmann::json& row : rows) EXPECT_EQ(row["position"], "O../.X./...");
}

TEST(Play, AsksAgainHintsUndoesAndEnds) {
    const Finished finished = run("play --game torus3 --opponent perfect", "zz\nundo\n0\n0\nundo\nhint\r\nquit\n");
    EXPECT_EQ(finished.exit_code, 0);
    EXPECT_THAT(finished.out,
                testing::AllOf(HasSubstr("no such cell"), HasSubstr("no move of yours"), HasSubstr("already taken"),
                               HasSubstr("Taken back"), HasSubstr("Proved: X wins in 7 plies."),
                               testing::EndsWith("unfinished.\nMoves: \n")));
    EXPECT_THAT(run("play --game torus3 --as O", "0\n1\n2\n3\n4\n5\n6\n7\n8\n").out, HasSubstr("X has won"));
    EXPECT_THAT(run("play --game nim:heaps=1-1" + with_nim, "1:1\n").out, HasSubstr("O has won"));
}

TEST(Play, NeverCallsAnEstimateProved) {
    for (const std::string opponent : {"minimax", "perfect"}) {
        const std::string out = run("play --game ultimate --as O --node-limit 2000 --opponent " + opponent).out;
        EXPECT_THAT(out, testing::AllOf(HasSubstr("Estimate for X"), testing::Not(HasSubstr("Proved"))));
    }
}

TEST(Play, ASeedRepeatsAMatch) {
    const auto games = [](const std::string& seed) {
        std::vector<nlohmann::json> rows = objects_in(
            run("play --game connect4 --match minimax,random --games 4 --depth 3 --json --seed " + seed).out);
        EXPECT_EQ(rows.back()["wins"], 4);
        rows.pop_back();
        return rows;
    };
    EXPECT_EQ(games("7"), games("7"));
    EXPECT_NE(games("7"), games("8"));
    expect_refused("play --game plane3 --match perfect", "two engines");
    expect_refused("play --game plane3 --opponent prefect", "Did you mean \"perfect\"?");
}

TEST(Play, ASignalEndsAMove) {
    Process process(command_line("play --game ultimate --as O --opponent perfect"));
    process.read_line();
    process.send(SIGINT);
    EXPECT_THAT(process.wait().exit_code, testing::AnyOf(3, 128 + SIGINT));
}

TEST(SlowPlay, OnUltimateMinimaxBeatsTactical) {
    const std::string out =
        run("play --game ultimate --match minimax,tactical --games 20 --node-limit 3000 --json").out;
    EXPECT_GE(objects_in(out).back()["score"], 0.95);
}

TEST(Tree, NamesStayTextInEveryFormat) {
    const ScratchFolder folder;
    const std::string file = folder.write("odd.toml", R"(cells = 3
cell_names = ['<b>&amp;', 'a"];x', '\N\']
lines = [[0, 1], [1, 2]]
)");
    const Finished svg = run("tree --solver minimax --format svg --game " + file);
    ASSERT_EQ(svg.exit_code, 0) << svg.err;
    EXPECT_THAT(svg.out, testing::AllOf(HasSubstr("&lt;b&gt;&amp;amp;"), HasSubstr("a&quot;];x"), HasSubstr("\\N\\<")));
}

TEST(Tree, KeepsToItsDepthAndItsCap) {
    EXPECT_THAT(run("tree --game plane3 --solver minimax --depth 1").out, HasSubstr("Shown here: 10 positions"));
    EXPECT_THAT(run("tree --game plane3 --solver minimax --depth 9 --max-nodes 20").out,
                HasSubstr("Shown here: 18 positions"));
    EXPECT_THAT(run("tree --game nim:heaps=1-2 --format dot" + with_nim).out, testing::StartsWith("digraph"));
    expect_refused("tree --game plane3 --max-nodes 2001", "too large");
    expect_refused("tree --game plane3 --format png", "text, dot, svg");
}

}  // namespace
}  // namespace zermelo::test
