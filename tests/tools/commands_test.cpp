// The programs, as a user or a script sees them.

#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "support/reports.hpp"

namespace zermelo::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

TEST(Solve, PrintsEveryFieldOfTheContract) {
    const Finished finished = run("solve --game torus3 --solver pns --goal distance --threads 2 --json");
    const json report = json::parse(finished.out);
    expect_fields(report, R"({"game": "torus:w=3,h=3,k=3", "position": ".../.../...", "to_move": "X", "result": "X",
                              "possible": ["X"], "plies": 7, "stopped": null, "solver": "pns", "threads": 2})");
    EXPECT_EQ(report.at("line").size(), 7);
    EXPECT_EQ(report.at("best_move"), report.at("line").front());
    EXPECT_GT(report.at("nodes"), 0);
    EXPECT_TRUE(report.at("seconds").is_number());
    EXPECT_EQ(finished.err, "");
}

TEST(Solve, IsAlsoAProgram) {
    const std::string path = std::filesystem::path(ZERMELO_PROGRAM).replace_filename("solve");
    expect_fields(json::parse(Process({path, "--game", "plane3", "--json"}).wait().out), R"({"result": "draw"})");
}

TEST(Solve, ShowsAPersonTheBoardAndTheResult) {
    EXPECT_THAT(run("solve --game plane3 --position XX./OO./... --goal distance").out,
                AllOf(HasSubstr("  3  X X .\n  2  O O .\n  1  . . .\n     a b c\n"), HasSubstr("X wins in 1 ply."),
                      HasSubstr("Best move: c3\n"), HasSubstr("Line:      c3\n"), HasSubstr("Effort:")));
}

TEST(MoveNames, StandBesideTheMovesInJson) {
    expect_report("solve --game plane3 --position XX./OO./... --goal distance",
                  R"({"best_move": "2", "best_move_name": "c3", "line": ["2"], "line_names": ["c3"]})");
    expect_report("solve --game plane3 --moves 03142", R"({"winning_line_names": ["a3", "b3", "c3"]})");
    expect_report("solve --game connect4 --moves 121212 --goal distance", R"({"line_names": ["1"]})");
    const auto report = [](const std::string& command) { return json::parse(run(command + " --json").out); };
    expect_fields(report("analyze --game plane3 --moves 0")["moves"][0], R"({"move": "1", "move_name": "b3"})");
    expect_fields(report("analyze --game plane3 --moves 01 --review")["review"][1],
                  R"({"move_name": "b3", "better": "4", "better_name": "b2"})");
    expect_fields(report("tree --game plane3 --position XOX/OXO/OX. --solver minimax")["tree"]["children"][0],
                  R"({"move": "8", "move_name": "c1"})");
}

TEST(MoveNames, ReadBackAsTheSameLine) {
    for (const std::string game : {"torus3", "cube:n=3,d=3", "connect4:w=4,h=4", RULE_FILES "/sim.toml"}) {
        const std::string command = "solve --json --game \"" + game + "\"";
        const json solved = json::parse(run(command).out);
        const auto end_of = [&](const json& moves) {
            std::string played = command + " --moves ";
            for (const std::string move : moves) played += move + ',';
            return json::parse(run(played).out).at("position");
        };
        EXPECT_EQ(end_of(solved.at("line_names")), end_of(solved.at("line"))) << game;
    }
}

TEST(MoveNames, AWinningLineIsToldByThePicturesLabels) {
    EXPECT_THAT(run("solve --game plane3 --moves 03142").out, HasSubstr("X has won with the line a3 b3 c3."));
    EXPECT_THAT(run("solve --game connect4 --moves 1212121").out, HasSubstr("with the line in column 1."));
    EXPECT_THAT(run("solve --game connect4 --moves 4455667").out, HasSubstr("with the line in columns 4 5 6 7."));
}

TEST(MoveNames, AnErrorAnswersInTheNotationThatWasTyped) {
    expect_refused("solve --game plane3 --moves b2,B2", "cell b2 is already taken by X. Free cells: a3 b3 c3 a2 c2");
    expect_refused("solve --game plane3 --moves 4,4", "cell 4 is already taken by X. Free cells: 0 1 2 3 5");
}

TEST(Solve, GoalWinSaysNoMoreThanItProved) {
    expect_report("solve --game plane3 --goal win", R"({"result": null, "possible": ["draw", "O"], "stopped": null})");
    expect_report("solve --game torus3 --moves 0 --goal win", R"({"result": null, "possible": ["X", "draw"]})");
    expect_report("solve --game torus3 --goal win", R"({"result": "X", "plies": null})");
}

TEST(Solve, NeverHoldsADrawPossibleUnderMakerBreaker) {
    const std::string command = "solve --game plane:w=6,h=4,k=4,rule=maker-breaker --threads 1 ";
    expect_report(command + "--goal win", R"({"result": "O", "possible": ["O"], "line_complete": true})");
    expect_report(command + "--node-limit 1", R"({"result": null, "possible": ["X", "O"]})", 3);
    EXPECT_THAT(run(command + "--node-limit 1").out, HasSubstr("The result is unknown."));
}

TEST(Solve, AnswersAFinishedGame) {
    expect_report("solve --game plane3 --moves 03142",
                  R"({"result": "X", "plies": 0, "best_move": null, "line": [], "winning_line": ["0", "1", "2"]})");
    expect_report("solve --game plane3 --position XOX/XOO/OXX", R"({"result": "draw", "plies": null})");
}

TEST(Solve, ChoosesItsSolverByTheGame) {
    expect_report("solve --game plane4", R"({"solver": "dfpn"})");
    expect_report("solve --game plane3:rule=misere", R"({"solver": "alphabeta"})");
    expect_report("solve --game connect4:w=4,h=4", R"({"solver": "alphabeta"})");
    expect_report("solve --game plane9:k=3", R"({"solver": "dfpn"})");
    expect_report("solve --game ultimate --node-limit 1", R"({"solver": "dfpn"})", 3);
}

TEST(Solve, LetsOStart) {
    expect_report("solve --game torus3 --to-move O", R"({"to_move": "O", "result": "O"})");
    expect_report("solve --game plane3 --position XX./OO./... --to-move O --moves 5", R"({"result": "O", "plies": 0})");
}

TEST(Solve, ReadsAFileAsWindowsSavesIt) {
    expect_report("solve --game plane3 --position-file -", R"({"position": "XO./.X./O.."})", 0,
                  "\xEF\xBB\xBFxo.\r\n.x.\r\no..\r\n");
}

TEST(Solve, TurnsTechniquesOff) {
    const auto nodes = [](const std::string& options) {
        return json::parse(run("solve --game plane3 --json " + options).out).at("nodes");
    };
    EXPECT_GT(nodes("--without potential,threats"), nodes(""));
    EXPECT_GT(nodes("--without all"), nodes("--without potential,threats"));
}

TEST(Solve, ALimitGivesExitThreeAndNoVerdict) {
    expect_report(
        "solve --game ultimate --threads 1 --node-limit 100",
        R"({"result": null, "possible": ["X", "draw", "O"], "best_move": null, "stopped": "nodes", "nodes": 100})", 3);
    expect_report("solve --game ultimate --time-limit 0.05", R"({"result": null, "stopped": "time"})", 3);
    EXPECT_THAT(run("solve --game ultimate --time-limit 20ms").out,
                AllOf(HasSubstr("unknown"), HasSubstr("--time-limit")));
}

TEST(Solve, MarksALineThatALimitCutShort) {
    const std::string command = "solve --game plane3 --threads 1";
    const json whole = json::parse(run(command + " --json").out);
    expect_fields(whole, R"({"line_complete": true})");
    expect_report(command + " --node-limit " + std::to_string(whole.at("nodes").get<int>() - 1),
                  R"({"result": "draw", "stopped": null, "line_complete": false})");
}

TEST(Solve, PrintsWhatItHasOnASignal) {
    for (const std::string solver : {"minimax", "alphabeta", "pns", "dfpn"}) {
        // The first line's answer shows that the program is ready for the signal.
        Process process(command_line("solve --game plane15:k=5 --batch - --json --solver " + solver),
                        "0 15 1 16 2 17 3 18 4\n0 224\n0 223\n");
        expect_fields(json::parse(process.read_line()), R"({"result": "X"})");
        process.send(solver == "pns" ? SIGTERM : SIGINT);
        const Finished finished = process.wait();
        EXPECT_EQ(finished.exit_code, 3);
        expect_fields(json::parse(finished.out), R"({"result": null, "stopped": "signal"})");
    }
}

TEST(Batch, AnswersEachLineInOrderAndGoesOnAfterABadOne) {
    const Finished finished = run("solve --game plane3 --batch - --json",
                                  "# a comment\r\nXX./OO./...\tX\r\n\r\n44\r\n\"4,1\"\r\nXX./...\r\n0 4");
    const std::vector<json> reports = objects_in(finished.out);
    EXPECT_EQ(finished.exit_code, 2);
    ASSERT_EQ(reports.size(), 5);
    expect_fields(reports[0], R"({"result": "X", "best_move": "2"})");
    EXPECT_THAT(reports[1].at("error").get<std::string>(), HasSubstr("line 4: move 2"));
    expect_fields(reports[2], R"({"position": ".O./.X./...", "result": "X"})");
    expect_fields(reports[3], R"({"line": 6})");
    expect_fields(reports[4], R"({"result": "draw"})");
}

TEST(Batch, GivesEachPositionItsOwnLimitAndAFreshTable) {
    const Finished finished = run("solve --game plane5:k=4 --batch - --json --threads 1 --node-limit 60",
                                  "0 12 1 13 5 11\n12\n0 12 1 13 5 11\n");
    const std::vector<json> reports = objects_in(finished.out);
    EXPECT_EQ(finished.exit_code, 3);
    ASSERT_EQ(reports.size(), 3);
    expect_fields(reports[1], R"({"stopped": "nodes"})");
    expect_fields(reports[2], R"({"result": "O"})");
    EXPECT_EQ(reports[0].at("nodes"), reports[2].at("nodes"));
}

TEST(Batch, KeepsARowForEveryLineWithoutJson) {
    EXPECT_THAT(
        run("lines --game plane3 --policy all --count --batch - --node-limit 50", "0123465\n9\n4\n0123465\n").out,
        testing::MatchesRegex("2\n.\"error\":\"line 2[^\n]*\nstopped\n2\n"));
}

TEST(LinesCommand, StopsAtTheSameGameOnEveryRun) {
    const std::string command = "lines --game plane4:k=3 --policy value --threads 1 --node-limit 5000";
    const std::string first = run(command).out;
    EXPECT_NE(first, "");
    for (int i = 0; i < 3; ++i) EXPECT_EQ(run(command).out.size(), first.size());
}

TEST(LinesCommand, PrintsOnlyWhatWasAskedFor) {
    EXPECT_EQ(run("lines --game torus3 --count").out, "5184\n");
    EXPECT_EQ(run("lines --game torus3 --policy value --count").out, "41040\n");
    EXPECT_EQ(run("lines --game torus3 --policy tactical --index 0674").out, "3518207\n");
    EXPECT_EQ(run("lines --game torus3 --policy tactical --rank 3518207").out, "674\n");
    EXPECT_EQ(run("lines --game torus3 --policy tactical --moves 01238").out, "45\n54\n");
    EXPECT_EQ(run("lines --game plane:w=4,h=3,k=3 --policy all --index 0").out, "0 1 2 3 4 5 6 7 8\n");
    expect_report("lines --game torus3 --policy tactical --up-to-symmetry --count", R"({"count": "4"})");
    expect_report("lines --game torus3 --policy tactical --index 1727",
                  R"({"index": "1727", "line": ["8", "7", "6", "5", "0", "4", "3"], "result": "X"})");
    EXPECT_EQ(objects_in(run("lines --game torus3 --policy tactical --up-to-symmetry --json").out).size(), 4);
}

TEST(LinesCommand, StreamsAndEndsQuietlyWhenItsReaderGoes) {
    Process process(command_line("lines --game ultimate --policy all"));
    EXPECT_THAT(process.read_line(), testing::StartsWith("aa ab ba ac ca "));
    process.close_output();
    const Finished finished = process.wait();
    EXPECT_EQ(finished.exit_code, 0);
    EXPECT_EQ(finished.err, "");
}

TEST(Count, ReportsPositionsAsNumbersAndGamesAsStrings) {
    expect_report("count --game plane3", R"({"positions": 5478, "positions_up_to_symmetry": 765, "games": "255168",
                                             "outcomes": {"X": "131184", "draw": "46080", "O": "77904"}})");
    EXPECT_EQ(run("count --game ultimate --perft 3").out, "6336\n");
    expect_report("count --game plane3 --perft 2", R"({"perft": "72"})");
}

TEST(Count, GivesNoNumberWhenItIsStopped) {
    for (const std::string command :
         {"count --game plane4", "count --game plane4 --perft 9", "lines --game plane4 --count"}) {
        expect_report(command + " --node-limit 50", R"({"stopped": "nodes"})", 3);
        EXPECT_EQ(run(command + " --node-limit 50").out, "");
    }
}

TEST(Info, ShowsTheLabelsAndTheCounts) {
    expect_report("info --game torus3", R"({"cells": 9, "lines": 12, "symmetries": "432"})");
    expect_report("info --game ultimate", R"({"cells": 81, "symmetries": "8"})");
    EXPECT_THAT(run("info --game plane:w=4,h=3").out, HasSubstr("  1   8  9 10 11\n      a  b  c  d\n"));
}

TEST(Info, ShowsGluedEdgesAndListsLinesOnRequest) {
    expect_report("info --game klein3", R"({"gluing": {"left_right": "twisted", "top_bottom": "plain"}})");
    EXPECT_THAT(run("info --game mobius3").out, AllOf(HasSubstr("(8)  0   1   2  (6)\n"), HasSubstr("with a twist")));
    expect_report("info --game plane:w=3,h=1,k=2 --lines", R"({"line_list": [["0", "1"], ["1", "2"]]})");
    EXPECT_THAT(run("info --lines --game \"" RULE_FILES "/sim.toml\"").out,
                AllOf(HasSubstr(": Sim"), HasSubstr("\nAB AC BC\n")));
}

TEST(List, NamesWhatTheOptionsAccept) {
    const json list = json::parse(run("list --json").out);
    const auto expect_accepted = [](const std::string& options) { EXPECT_EQ(run(options).exit_code, 0) << options; };
    EXPECT_EQ(list.at("games").size(), 14);
    EXPECT_EQ(list.at("topologies").size(), 7);
    EXPECT_EQ(list.at("solvers").size(), 5);
    for (const json& game : list.at("games")) expect_accepted("info --game " + game.at("name").dump());
    for (const json& solver : list.at("solvers"))
        expect_accepted("solve --game torus3 --solver " + solver.at("name").dump());
    for (const json& off : list.at("techniques"))
        expect_accepted("solve --game torus3 --without " + off.at("name").dump());
    EXPECT_THAT(run("list").out, AllOf(HasSubstr("rules=standard"), HasSubstr("dfpn"), HasSubstr("symmetry")));
}

TEST(Help, OfEveryCommandHasExamples) {
    for (const std::string command : {"solve", "lines", "count", "info", "check-game", "list"}) {
        const Finished finished = run(command + " --help");
        EXPECT_EQ(finished.exit_code, 0);
        EXPECT_THAT(finished.out, AllOf(HasSubstr("--json"), HasSubstr("Examples:\n  zermelo " + command)));
        EXPECT_THAT(run("--help").out, HasSubstr("  " + command + " "));
    }
}

}  // namespace
}  // namespace zermelo::test
