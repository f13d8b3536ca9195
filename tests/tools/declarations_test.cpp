// What a plugin may declare. plugins/declared.cpp has the game: take a coin from either end of a row.

#include <fmt/format.h>

#include "support/experiments.hpp"

namespace zermelo::test {
namespace {

std::string coin_game(const std::string& settings = "") {
    return " --game declared:" + settings + plugin_option("declared");
}

std::string with_example(const std::string& name, const std::string& rest) {
    return fmt::format(" --plugin \"" ZERMELO_EXAMPLES "/{0}.so\" --game {0}{1}", name, rest);
}

nlohmann::json reported(const std::string& command) { return nlohmann::json::parse(run(command + " --json").out); }

TEST(Declarations, AreShownByInfo) {
    expect_report(
        "info" + coin_game(),
        R"({"rules_text": "Take a coin.", "has_draws": true, "has_score": true, "cells": 6, "symmetries": "2"})");
    expect_report("info --game plane3:rule=maker-breaker", R"({"has_draws": false, "has_score": false})");
    EXPECT_THAT(run("info" + with_example("hex", "3")).out, testing::HasSubstr("X wins by joining the top"));
}

TEST(Declarations, CrossTheBoundaryInC) {
    const std::string pile = " --game pile" + plugin_option("declared-pile");
    expect_report("info" + pile, R"({"rules_text": "Take stones.", "has_draws": false, "cells": 1})");
    // 30 is no multiple of 4.
    expect_report("solve --goal score" + pile, R"({"score": 7})");
    EXPECT_THAT(run("analyze" + pile).out, testing::HasSubstr("X/W"));
}

TEST(Declarations, WithoutDrawsOneQuestionGivesTheValue) {
    const std::string game = with_example("breakthrough", ":w=3,h=5 --threads 1 --solver dfpn");
    const nlohmann::json win = reported("solve --goal win" + game);
    EXPECT_EQ(win.at("result"), "O");
    EXPECT_EQ(reported("solve --goal value" + game).at("nodes"), win.at("nodes"));
}

TEST(Declarations, ThatAreFalseGiveAnErrorAndNoValue) {
    for (const char* solver : {"minimax", "alphabeta", "pns", "dfpn"}) {
        const std::string solve = fmt::format("solve --without all --solver {}", solver);
        expect_refused(solve + coin_game("flaw=no-draws"), "is drawn, but the game declares");
        expect_refused(solve + " --goal score" + coin_game("flaw=score-for-o,coins=odd"), "sign");
        expect_refused(solve + " --goal score" + coin_game("flaw=low-score,coins=odd"), "most_score");
    }
    // A sound hook keeps the search from the ends, but its bounds show the same.
    expect_refused("solve --goal score" + coin_game("flaw=low-score,coins=odd"), "score_bounds beyond");
    expect_refused("analyze --review --moves left,left" + coin_game("flaw=no-draws"), "draw");
    expect_report("solve --solver retrograde" + coin_game("flaw=no-draws"), R"({"result": "draw"})");
}

TEST(Declarations, ThatAreMalformedAreRefusedAtOnce) {
    for (const auto& [flaw, cause] : {std::pair{"two-lines", "one line"},
                                      {"high-score", "from 0 to 30000"},
                                      {"few-names", "a name for each cell"},
                                      {"few-places", "the board of declared"},
                                      {"weights", "the weights that declared"}})
        expect_refused("info" + coin_game(std::string("flaw=") + flaw), cause);
}

TEST(Declarations, AreEachTestedByCheckGame) {
    expect_report("check-game" + coin_game(), R"({"conforms": true, "complete": true})");
    for (const auto& [flaw, kind, cause] : {std::tuple{"no-draws", "draw", "is drawn"},
                                            {"score-for-o", "score", "sign"},
                                            {"low-score", "score", "most_score"},
                                            {"mark", "picture", "no printable mark"},
                                            {"lands", "picture", "lands on cell 6"},
                                            {"image", "symmetry", "has the image"},
                                            {"bounds", "hook", "\"rest\""},
                                            {"framing", "hook", "asks the one for the other"},
                                            {"stealing", "hook", "has a move that loses"},
                                            {"key", "hook", "force a score of"}}) {
        const Finished finished = run("check-game --json" + coin_game(std::string("flaw=") + flaw));
        ASSERT_EQ(finished.exit_code, 1) << flaw << finished.err;
        const nlohmann::json fault = nlohmann::json::parse(finished.out).at("faults").at(0);
        EXPECT_EQ(fault.at("kind"), kind) << flaw;
        EXPECT_THAT(fault.at("message").get<std::string>(), testing::HasSubstr(cause));
    }
}

TEST(Declarations, GiveAnalyzeABoardThatReadsBack) {
    const std::string game = with_example("hex", "3");
    const std::string page = run("analyze --goal value --moves b2,a1" + game).out;
    EXPECT_THAT(page, testing::HasSubstr("  1   O  W*  W*\n  2    W*   X  W*\n"));
    expect_report("solve --position-file -" + game, R"({"position": "X:O../.X./..."})", 0, page);
}

TEST(Symmetries, SaveASearchNodesUnlessTheyAreTurnedOff) {
    const std::string solve = "solve --solver alphabeta --threads 1" + with_example("dots-and-boxes", "2");
    EXPECT_LT(2 * reported(solve).at("nodes").get<int>(),
              reported(solve + " --without symmetry").at("nodes").get<int>());
}

// By Burnside's lemma. No game of Othello is its own image, so each class has four. In Hex on 3×3 only the centre is
// fixed by the half turn, so each class has two. One box takes its four edges in 24 orders, under 8 symmetries.
TEST(Symmetries, ListOneGameOfEachClass) {
    for (const auto& [game, order] : {std::pair{with_example("othello", "4 --policy all"), 4},
                                      {with_example("hex", "3 --policy all"), 2},
                                      {with_example("dots-and-boxes", "1 --policy all"), 8},
                                      {coin_game() + " --policy value", 2}}) {
        const auto count = [&, &options = game](const char* more) {
            return std::stoi(reported("lines --count" + options + more).at("count").get<std::string>());
        };
        EXPECT_EQ(count(" --up-to-symmetry") * order, count("")) << game;
    }
    // Both games of the one upright domino after the other are mirror images, and so are these of the flat ones.
    EXPECT_EQ(run("lines --policy all --up-to-symmetry" + with_example("domineering", ":w=3,h=2")).out,
              "a2-a1 b2-c2\nb2-b1\n");
    const std::string morris = "lines --game morris --up-to-symmetry";
    const std::vector<nlohmann::json> games = objects_in(run(morris + " --json").out);
    expect_report(morris + " --count", fmt::format(R"({{"count": "{}"}})", games.size()));
    EXPECT_EQ(reported(fmt::format("{} --index {}", morris, games.size() - 1)).at("line"), games.back().at("line"));
}

TEST(Scores, AreInEveryReport) {
    const std::string odd = coin_game("coins=odd") + " --goal score";
    expect_report("solve" + odd, R"({"result": "O", "score": -6, "score_bounds": [-6, -6], "line_complete": true})");
    expect_report("solve --node-limit 0" + odd, R"({"result": null, "score": null, "score_bounds": [-16, 16]})", 3);
    expect_report("solve --moves left,left,left,left,left" + odd, R"({"score": -6, "plies": 0})");
    EXPECT_THAT(run("solve" + odd).out, testing::HasSubstr("O wins with best play. X's final score is -6."));
    EXPECT_THAT(run("solve --csv" + odd).out, testing::HasSubstr(",X,-6,O,"));
    const nlohmann::json moves = reported("analyze --moves left" + odd).at("moves");
    expect_fields(moves.at(0), R"({"move": "left", "score": -6, "best": true})");
    expect_fields(moves.at(1), R"({"move": "right", "score": 2, "best": false})");
}

TEST(Scores, AreRefusedWhereTheyMeanNothing) {
    expect_refused("solve --game plane3 --goal score", "has no score");
    expect_refused("solve --goal score --within 3" + coin_game(), "cannot be used together");
    expect_refused("tree --goal score" + coin_game(), "score");
}

TEST(Scores, OutlastACheckpoint) {
    const ScratchFolder folder;
    const std::string solve =
        fmt::format("solve --goal score --threads 1 --solver alphabeta --checkpoint \"{}/c\"", folder.path()) +
        with_example("dots-and-boxes", ":w=3,h=2");
    int runs = 1;
    for (; run(solve + " --node-limit 5000").exit_code == 3; ++runs) ASSERT_LT(runs, 30);
    EXPECT_GT(runs, 2);
    expect_report(solve + " --node-limit 5000", R"({"score": -2})");
}

}  // namespace
}  // namespace zermelo::test
