// plugins/broken.cpp has the game: take 1 or 2 of 9 stones.

#include <gmock/gmock.h>

#include "support/reports.hpp"

namespace zermelo::test {
namespace {

using testing::HasSubstr;

std::string check_of(const std::string& flaw) {
    return "check-game --game broken:flaw=" + flaw + plugin_option("broken");
}

// The first fault has these fields, and its message holds `cause`.
void expect_fault(const std::string& flaw, const std::string& fields, const std::string& cause) {
    SCOPED_TRACE(flaw);
    const Finished finished = run(check_of(flaw) + " --json");
    ASSERT_EQ(finished.exit_code, 1) << finished.err;
    const nlohmann::json report = nlohmann::json::parse(finished.out);
    EXPECT_EQ(report.at("conforms"), false);
    expect_fields(report.at("faults").at(0), fields);
    EXPECT_THAT(report.at("faults").at(0).at("message").get<std::string>(), HasSubstr(cause));
}

TEST(CheckGame, PassesTheGameWithoutAFlaw) {
    // Every pile with either side to move, but for O at 9 and X at 8.
    expect_report(check_of("none"), R"({"conforms": true, "complete": true, "positions": 18, "faults": []})");
}

TEST(CheckGame, FindsTwoPositionsWithOneKey) {
    expect_fault("key-without-side", R"({"kind": "key", "moves": ["1", "1"], "other_moves": ["2"]})", "side to move");
    expect_fault("hidden-score", R"({"kind": "key", "moves": ["2", "2", "2", "2", "1"]})", "in their outcome");
}

TEST(CheckGame, ShowsACycleWhichIsNoFault) {
    expect_report(check_of("cycle"), R"({"conforms": true, "cycle": ["2", "2", "-2"]})");
    expect_report("check-game --game morris", R"({"conforms": true, "complete": true, "positions": 5390})");
}

TEST(CheckGame, FindsFalseSymmetriesAndRanks) {
    const auto check = [](const std::string& flaw) {
        return "check-game --game ranked:flaw=" + flaw + plugin_option("broken");
    };
    expect_report(check("none"), R"({"conforms": true, "complete": true})");
    for (const auto& [flaw, kind] : {std::pair{"symmetry", "symmetry"},
                                     {"shared-rank", "rank"},
                                     {"lower-layer", "rank"},
                                     {"small-layer", "rank"}}) {
        const nlohmann::json report = nlohmann::json::parse(run(check(flaw) + " --json").out);
        EXPECT_EQ(report.at("faults").at(0).at("kind"), kind) << flaw;
    }
}

TEST(CheckGame, FindsPlayThatNeverEnds) {
    expect_fault("endless", R"({"kind": "endless"})", "more than 1000 plies");
    EXPECT_THAT(run(check_of("none") + " --position X1001").out, HasSubstr("endless: "));
    expect_report(check_of("none") + " --position X1000", R"({"conforms": true, "complete": true})");
}

TEST(CheckGame, FindsAnUnfinishedPositionWithNoMove) {
    expect_fault("no-move", R"({"kind": "no-move", "moves": ["1", "2", "2"]})", "\"O4\"");
}

TEST(CheckGame, FindsTextThatDoesNotReadBack) {
    expect_fault("text-without-side", R"({"kind": "position-text", "moves": ["1"]})", "another position, \"X8\"");
    expect_fault("unreadable", R"({"kind": "position-text", "moves": ["2", "2"]})", "five is unlucky");
    expect_fault("two-lines", R"({"kind": "position-text", "moves": []})", "not one line");
    expect_fault("comma", R"({"kind": "move-text", "moves": []})", "move \"1,1\" does not read back");
    expect_fault("same-move-text", R"({"kind": "move-text", "moves": []})", "the text of two moves");
    expect_fault("move-twice", R"({"kind": "move-text", "moves": ["2", "2"]})", "listed twice");
}

TEST(CheckGame, FindsAHookThatChangesAValueAndNamesItsTechnique) {
    expect_fault("wrong-answer", R"({"kind": "hook", "moves": ["2"]})", "\"thirds\", in position \"O7\", move \"2\"");
    expect_fault("no-ply-limit", R"({"kind": "hook", "moves": []})", "O cannot force a win within");
    expect_fault("lost-move", R"({"kind": "hook", "moves": ["2", "2"]})",
                 "\"pruning\", in position \"X5\", move \"2\" is left out");
    expect_fault("illegal-move", R"({"kind": "hook", "moves": ["2", "2"]})", "not legal");
    expect_fault("wrong-merge", R"({"kind": "hook", "moves": ["1", "1"], "other_moves": ["1", "2"]})",
                 "one search key");
    expect_fault("merge-by-remainder", R"({"kind": "hook"})", "only in the first");
}

TEST(CheckGame, FindsAFaultBeyondTheNearestPositionsInRandomGames) {
    const Finished finished = run(check_of("lost-move") + " --position X60 --positions 100");
    EXPECT_EQ(finished.exit_code, 1);
    EXPECT_THAT(finished.out,
                testing::AllOf(HasSubstr("1 fault in"), HasSubstr("is left out"), HasSubstr("  Moves:  ")));
}

TEST(CheckGame, PassesALineGameThatOStarts) {
    expect_report("check-game --game plane:w=3,h=2,k=2 --to-move O", R"({"conforms": true, "complete": true})");
    expect_report("check-game --game plane3 --position OO./X../...", R"({"conforms": true, "complete": true})");
}

TEST(CheckGame, SaysWhenItHasNotSeenAll) {
    expect_report("check-game --game ultimate --positions 400", R"({"conforms": true, "complete": false})");
    expect_report("check-game --game ultimate --time-limit 0", R"({"conforms": null, "stopped": "time"})", 3);
}

TEST(CheckGame, WithoutAGameChecksAllThatPluginsAdd) {
    EXPECT_THAT(
        run("check-game" + plugin_option("broken")).out,
        testing::AllOf(HasSubstr("broken:flaw=none: no fault"), HasSubstr("broken-board:flaw=none,k=3: no fault")));
    expect_refused("check-game", "no game");
}

}  // namespace
}  // namespace zermelo::test
