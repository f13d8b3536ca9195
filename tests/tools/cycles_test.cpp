// The commands, on games with cycles.

#include "support/experiments.hpp"

namespace zermelo::test {
namespace {

using testing::HasSubstr;

TEST(CyclesInCommands, SolveChoosesRetrogradeAndGivesTheDistance) {
    expect_report("solve --game vanishing",
                  R"({"result": "X", "plies": 13, "best_move": "1", "solver": "retrograde"})");
    expect_report("solve --game morris --within 8", R"({"wins": false})");
    expect_report("solve --game morris --within 9", R"({"wins": true})");
    expect_report("solve --game morris:step=any",
                  R"({"result": "draw", "plies": null, "line_complete": true, "line_repeats": true})");
    expect_report("solve --game morris --node-limit 100", R"({"result": null, "stopped": "nodes", "nodes": 100})", 3);
}

TEST(CyclesInCommands, OtherSolversNameTheOneThatCan) {
    for (const std::string solver : {"minimax", "alphabeta", "pns", "dfpn"})
        expect_refused("solve --game vanishing --solver " + solver, "--solver retrograde");
    expect_refused("tree --game morris", "retrograde");
    expect_refused("solve --game morris --checkpoint never", "zermelo tabulate");
}

TEST(CyclesInCommands, AShortWinIsFoundWhereNoTableFits) {
    const ScratchFolder folder;
    const std::string proof = folder.path() + "/proof";
    const std::string solve = "solve --game vanishing:board=plane9,k=4,keep=5 --memory 32M --moves ";
    expect_report(solve + "d5,a1,e5,i9 --proof " + proof, R"({"result": "X", "plies": 3, "solver": "alphabeta"})");
    expect_report("verify " + proof, R"({"result": "X", "plies": 3})");
    expect_report(solve + "d5,a1,e5,i9,f5", R"({"result": "X", "plies": 2})");
    expect_report(solve + "d5,a1,e5,i9 --within 2", R"({"wins": false})");
    expect_report(solve + "d5,a1,e5,i9 --solver retrograde", R"({"result": null, "stopped": "memory"})", 3);
}

TEST(CyclesInCommands, WhatFollowsTheColonIsReadAsTheBoardIs) {
    expect_report("solve --game morris --position OX./XO./OX.:X --marks O,X", R"({"position": "XO./OX./XO.:O"})");
    expect_report("solve --game morris --position RY./YR./RY.:Y --marks R,Y", R"({"position": "XO./OX./XO.:O"})");
    expect_refused("solve --game morris --position RY./YR./RY.:O --marks R,Y", "the mark of the side to move");
    expect_refused("solve --game vanishing --position X.O...O.X:0-2-8-6 --cell-order columns-up", "its own way");
}

TEST(CyclesInCommands, AnalyzeStarsTheEdgesAndReviewsAGame) {
    const nlohmann::json report = nlohmann::json::parse(run("analyze --game vanishing --json").out);
    for (int cell = 0; cell < 9; ++cell) EXPECT_EQ(report.at("moves").at(cell).at("best"), cell % 2 == 1);
    EXPECT_THAT(run("analyze --game vanishing --moves a3,b2 --review").out, HasSubstr("Mistakes: move 1 (X a3)."));
}

TEST(CyclesInCommands, CountSaysThatTheGamesAreEndless) {
    expect_report("count --game morris", R"({"positions": 5390, "games": null, "endless": true})");
    EXPECT_THAT(run("count --game vanishing").out, testing::ContainsRegex("128170\n.*\nGames +endless"));
    expect_report("count --game morris --position XXX/OO./...", R"({"positions": 1, "games": "1"})");
    expect_report("count --game morris --perft 3", R"({"perft": "504"})");
}

TEST(CyclesInCommands, LinesAreListedWhereTheyEnd) {
    for (const nlohmann::json& game : objects_in(run("lines --game morris --json").out))
        ASSERT_EQ(game.at("line").size(), 9);
    expect_refused("lines --game morris:step=any --count", "allows endless games");
}

TEST(CyclesInCommands, AMatchEndsAndPerfectNeverLoses) {
    const auto last = [](const std::string& command) { return objects_in(run(command + " --json").out).back(); };
    expect_fields(last("play --game morris:step=any --match perfect,perfect"), R"({"draws": 2})");
    expect_fields(last("play --game morris:step=any --match perfect,random --games 10"), R"({"losses": 0})");
}

TEST(CyclesInCommands, APluginNeedNotSayThatItHasThem) {
    const std::string game = " --game broken:flaw=only-cycle" + plugin_option("broken");
    expect_report("solve" + game, R"({"result": "draw", "solver": "retrograde"})");
    // This one's cycle lies where no play from the start can find it.
    const std::string hidden = " --game broken:flaw=far-cycle --position X21" + plugin_option("broken");
    expect_report("solve" + hidden, R"({"result": "draw", "solver": "retrograde", "line_repeats": true})");
    expect_report("analyze" + hidden, R"({"result": "draw"})");
    expect_report("count" + hidden, R"({"positions": 2, "endless": true})");
    EXPECT_THAT(run("play --match perfect,perfect" + hidden).out, HasSubstr("2 drawn"));
}

// Tanaka, Bonnet, Tixeuil and Tamura have X win 4×4 in 21 plies.
TEST(SlowQuixo, IsWonByTheFirstPlayer) {
    const std::string plugin = " --plugin \"" ZERMELO_EXAMPLES "/quixo.so\"";
    expect_report("solve --game quixo4" + plugin, R"({"result": "X", "plies": 21, "solver": "retrograde"})");
    for (const char* size : {"3", "5"})
        expect_report("check-game --positions 5000" + plugin + " --game quixo" + size, R"({"conforms": true})");
}

TEST(CyclesInCommands, ExperimentsSolveAndTabulate) {
    const ScratchExperiment study(R"(run = [{command="solve", game="morris:step=any", proof=true},
                                            {command="tabulate", game="morris", expect={outcomes={draw=1208}}}])");
    const std::vector<nlohmann::json> rows = study.results();
    expect_fields(rows.at(0), R"({"result": "draw", "proof_valid": true})");
    expect_fields(rows.at(1), R"({"result": "X", "plies": 9, "positions": 5390})");
    EXPECT_EQ(study.call("check --strict").exit_code, 0);
}

}  // namespace
}  // namespace zermelo::test
