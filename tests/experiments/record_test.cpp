// A record loses nothing, and `experiment check` holds new runs against it.

#include <csignal>

#include "support/experiments.hpp"
#include "support/waiting.hpp"

namespace zermelo::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

constexpr const char* two_solves = R"(run = [{command="solve", game=["torus3", "plane3"], goal="distance"}])";

// Its last run goes on until it is stopped.
constexpr const char* endless = R"(run = [{command="solve", game=["torus3", "plane3", "ultimate"], memory="16M"}])";

void wait_for_two_rows(const ScratchExperiment& study) {
    wait_until([&] { return std::ranges::count(study.output(), '\n') >= 2; }, "two rows");
}

// The kinds of what a check finds, after its exit code.
json findings_of(const ScratchExperiment& study, const std::string& action) {
    const Finished finished = study.call(action + " --json");
    json verdict = column_of(json::parse(finished.out).at("findings"), "kind");
    verdict.insert(verdict.begin(), finished.exit_code);
    return verdict;
}

TEST(ExperimentRecord, ContinuesAfterASignalOrAKill) {
    for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
        const ScratchExperiment study(endless);
        Process process(command_line(study.command("run")));
        wait_for_two_rows(study);
        process.send(signal);
        const Finished stopped = process.wait();
        EXPECT_EQ(stopped.exit_code, signal == SIGKILL ? 128 + SIGKILL : 3);
        EXPECT_THAT(stopped.err, HasSubstr("[1 done, 2 left] run 2"));
        const std::vector<json> saved = study.rows();
        ASSERT_EQ(saved.size(), 2);

        study.rewrite(R"(run = [{command="solve", game=["torus3", "plane3", "klein3"], memory="16M"}])");
        expect_report(study.command("run"), R"({"kept": 2, "done": 3, "passed": true})");
        EXPECT_THAT(study.rows(), testing::ElementsAre(saved[0], saved[1], testing::_));
    }
}

std::string under_limits(const std::string& limits) {
    return R"(run = [{command="solve", game=["torus3", "plane5:k=4", "plane3"], proof=true)" + limits + "}]";
}

TEST(ExperimentRecord, AHigherLimitKeepsTheAnsweredRowsAndRunsTheOthers) {
    const ScratchExperiment study(under_limits(", node_limit=100, time_limit='1h'"));
    const std::vector<json> before = study.results();
    ASSERT_EQ(column_of(before, "status"), (json{"answered", "unknown", "answered"}));

    study.rewrite(under_limits(", node_limit=101, time_limit='2h'"));
    EXPECT_EQ(study.call("check").exit_code, 0);
    expect_report(study.command("run"), R"({"kept": 2, "done": 3, "unknown": 1})");
    EXPECT_EQ(column_of(study.rows(), "node_limit"), (json{101, 101, 101}));
    EXPECT_EQ(study.rows()[1]["nodes"], 101);

    study.rewrite(under_limits(""));
    expect_report(study.command("run"), R"({"kept": 2, "done": 3, "unknown": 0})");
    EXPECT_EQ(study.rows()[0]["seconds"], before[0]["seconds"]);
    EXPECT_FALSE(study.rows()[0].contains("node_limit"));
    expect_report(study.command("run"), R"({"kept": 3})");
    EXPECT_EQ(study.call("check --strict").exit_code, 0);
}

TEST(ExperimentRecord, ALowerOrASweptLimitTakesOverNoRow) {
    const ScratchExperiment study(under_limits(", node_limit=100"));
    study.results();
    for (const char* limits : {", node_limit=99", ", node_limit=200, time_limit=60", ", node_limit=[200, 300]"}) {
        study.rewrite(under_limits(limits));
        expect_refused(study.command("run"), "Only its limits differ");
    }
}

TEST(ExperimentRecord, NoAnswerIsLostToARowOfAnotherLimit) {
    const ScratchExperiment study(R"(run = [{command="solve", game="plane5:k=4", node_limit=[100000, 2]}])");
    const json answered = study.results().at(0);
    study.rewrite(R"(run = [{command="solve", game="plane5:k=4", node_limit=100000}])");
    EXPECT_THAT(study.results(), testing::ElementsAre(answered));

    study.forge(0, R"({"result": "X", "possible": ["X"], "nodes": 100000})");
    study.rewrite(R"(run = [{command="solve", game="plane5:k=4"}])");
    EXPECT_EQ(findings_of(study, "run"), (json{1, "wrong", "wrong"}));
    EXPECT_EQ(column_of(study.rows(), "result"), json{"X"});
}

TEST(ExperimentRecord, ARowThatMetALowerLimitStaysUntilItsRunHasANewOne) {
    const ScratchExperiment study(
        R"(run = [{command="solve", game=["torus3", "ultimate"], memory="16M", node_limit=50}])");
    study.results();
    study.rewrite(R"(run = [{command="solve", game=["torus3", "plane3", "ultimate"], memory="32M"}])");
    Process process(command_line(study.command("run")));
    wait_until([&] { return std::ranges::count(study.output(), '\n') >= 3; }, "three rows");
    process.send(SIGINT);
    EXPECT_EQ(process.wait().exit_code, 3);
    EXPECT_EQ(column_of(study.rows(), "node_limit"), (json{nullptr, nullptr, 50}));
    EXPECT_EQ(column_of(study.rows(), "memory"), (json{"16M", "32M", "16M"}));
}

TEST(ExperimentRecord, IsTheSameWhenRunsGoSideBySide) {
    const auto rows_with = [](const std::string& jobs) {
        const ScratchExperiment study(
            R"(run = [{command=["solve", "analyze", "count"], game=["plane", "torus", "klein"],)"
            R"( parameters={w=[3, 4], rule=["normal", "misere"]}, node_limit=3000, memory="32M"}])");
        EXPECT_EQ(study.call("run --jobs " + jobs).exit_code, 0);
        std::vector<json> rows = study.rows();
        for (json& row : rows) row.erase("seconds");
        return rows;
    };
    const std::vector<json> in_turn = rows_with("1");
    EXPECT_EQ(in_turn.size(), 36);
    EXPECT_EQ(rows_with("4"), in_turn);
}

TEST(ExperimentRecord, RunsSideBySideDoNotWaitForASlowOneAndAllStopAtASignal) {
    const ScratchExperiment study(R"(run = [{command="solve", game=["ultimate", "torus3", "plane3"], memory="16M"}])");
    Process process(command_line(study.command("run --jobs 2")));
    wait_for_two_rows(study);
    process.send(SIGINT);
    EXPECT_EQ(process.wait().exit_code, 3);
    EXPECT_EQ(column_of(study.rows(), "result"), (json{"X", "draw"}));
}

TEST(ExperimentRecord, HoldsAnAnalysisAndFindsAMoveWhoseValueDiffers) {
    const ScratchExperiment study(R"(run = [{command="analyze", game="plane3", position="XX./OO./..."},
                                            {command="analyze", game="plane3", moves="b2 b3 a3 c1", review=true},
                                            {command="analyze", game="plane5:k=4", node_limit=10}])");
    const std::vector<json> rows = study.results();
    EXPECT_EQ(rows[0]["best_move_names"], json{"c3"});
    EXPECT_EQ(rows[0]["move_values"], (json{"c3=W1", "c2=D", "a1=L2", "b1=L2", "c1=L2"}));
    EXPECT_EQ(rows[1]["mistakes"], json{2});
    EXPECT_EQ(rows[2]["move_values"], json());
    EXPECT_EQ(findings_of(study, "check --strict"), json{0});
    study.forge(0, R"({"move_values": ["c3=W1", "c2=W3", "a1=L2", "b1=L2", "c1=L2"]})");
    EXPECT_EQ(findings_of(study, "check"), (json{1, "wrong"}));
}

TEST(ExperimentRecord, HasOneWriterAtATime) {
    const ScratchExperiment study(endless);
    const Process first(command_line(study.command("run")));
    wait_for_two_rows(study);
    expect_refused(study.command("run"), "another");
}

TEST(ExperimentRecord, ARowCutShortIsRunAgain) {
    const ScratchExperiment study(two_solves);
    const json first = study.results().at(0);
    const std::size_t first_size = study.output().find('\n') + 1;
    for (const std::size_t kept : {1, 7, 200}) {
        std::filesystem::resize_file(study.path(), first_size + kept);
        expect_report(study.command("run"), R"({"kept": 1, "done": 2})");
        EXPECT_THAT(study.rows(), testing::ElementsAre(first, testing::_));
    }
}

TEST(ExperimentRecord, RowsFollowTheirRunsWhenTheFileIsReordered) {
    const ScratchExperiment study(two_solves);
    const std::vector<json> before = study.results();
    study.rewrite(R"(run = [{goal="distance", command="solve", game=["plane3", "klein3", "torus3"], label="new"}])");
    const std::vector<json> after = study.results();
    EXPECT_EQ(column_of(after, "run"), json({1, 2, 3}));
    EXPECT_EQ(after.at(2).at("seconds"), before.at(0).at("seconds"));
    EXPECT_EQ(after.at(2).at("label"), "new");
}

TEST(ExperimentRecord, IsNeverOverwrittenSilently) {
    const ScratchExperiment study(R"(run = [{command="solve", game=["torus3", "rules.toml"]}])");
    study.folder().write("rules.toml", "cells = 3\nlines = [[0, 1, 2]]");
    study.results();
    const std::string record = study.output();

    study.folder().write("rules.toml", "cells = 3\nlines = [[0]]");
    expect_refused(study.command("run"), "\"rules.toml\" has changed");
    study.rewrite(R"(run = [{command="solve", game="rules.toml"}])");
    expect_refused(study.command("run"), "has 1 row that");
    EXPECT_EQ(study.output(), record);

    expect_report(study.command("run --replace"), R"({"kept": 0, "done": 1})");
    EXPECT_EQ(column_of(study.rows(), "result"), json({"X"}));
}

TEST(ExperimentRecord, LeavesOtherFilesAlone) {
    const ScratchExperiment study(two_solves);
    const std::string out = " --out " + study.folder().path();
    const std::string report = study.folder().write("report.md", "My thesis");
    expect_refused(study.command("run") + out, "is no part of a record");
    const std::string rows = study.folder().write("results.jsonl", "{\"mine\": 1}\n");
    expect_refused(study.command("run --replace") + out, "line 1: this is no row of a record");
    EXPECT_EQ(text_in(report) + text_in(rows), "My thesis{\"mine\": 1}\n");
}

TEST(ExperimentRecord, ReplacesAndDeletesOnlyItsOwnPlots) {
    const auto with_plot = [](const std::string& name) {
        return std::string(two_solves) + "\nplot = [{x='family', y='nodes', name='" + name + "'}]";
    };
    const ScratchExperiment study(with_plot("first"));
    study.results();
    std::filesystem::copy(study.path("first.svg"), study.path("mine.svg"));
    study.rewrite(with_plot("mine"));
    for (const char* action : {"run", "check --update"})
        expect_refused(study.command(action), "mine.svg is already there");

    study.rewrite(with_plot("second"));
    study.results();
    EXPECT_FALSE(std::filesystem::exists(study.path("first.svg")));
    EXPECT_THAT((std::vector{study.output("second.svg"), study.output("mine.svg")}), testing::Each(HasSubstr("<svg")));
}

TEST(ExperimentRecord, OfANewerFormatIsRefused) {
    const ScratchExperiment study(two_solves);
    study.results();
    study.forge(1, R"({"format": 1000})");
    expect_refused(study.command("run"), "line 2: its format is newer");
}

// tests/data/record-1 is frozen: every later release must open it as it is.
TEST(ExperimentRecord, OfFormat1OpensWhole) {
    const ScratchFolder folder;
    std::filesystem::copy(TEST_DATA "/record-1", folder.path());
    const std::string rest = " " + folder.path() + "/study.toml --out " + folder.path();
    expect_report("experiment check" + rest, R"({"passed": true, "done": 14, "unknown": 1})");
    expect_report("experiment run" + rest, R"({"passed": true, "kept": 14})");
    EXPECT_EQ(objects_in(text_in(folder.path() + "/results.jsonl")),
              objects_in(text_in(TEST_DATA "/record-1/results.jsonl")));
}

TEST(ExperimentCheck, ComparesNoTimesAndChangesNothing) {
    const ScratchExperiment study(two_solves);
    study.results();
    study.forge(0, R"({"seconds": 1000, "provenance": {"commit": "other", "processor": "other"}})");
    const std::string record = study.output();
    EXPECT_EQ(findings_of(study, "check --strict"), json::array({0}));
    EXPECT_EQ(study.output(), record);
}

TEST(ExperimentCheck, ADifferentAnswerFailsAndIsNeverUpdated) {
    for (const char* forgery : {R"({"result": "O"})", R"({"plies": 5})", R"({"plies": 5, "nodes": 1})"}) {
        const ScratchExperiment study(two_solves);
        study.results();
        study.forge(0, forgery);
        for (const char* action : {"check", "check --update"})
            EXPECT_EQ(findings_of(study, action), json({1, "wrong"}));
        expect_fields(study.rows().at(0), forgery);
    }
}

TEST(ExperimentCheck, NamesTheRunTheFieldAndBothValues) {
    const ScratchExperiment study(R"(run = [{command="count", game="torus3"}, {command="solve", game="torus3"}])");
    study.results();
    study.forge(0, R"({"outcomes": {"draw": "1"}})");
    study.forge(1, R"({"nodes": 12345})");
    EXPECT_THAT(study.call("check").out,
                AllOf(HasSubstr("Different answers:\n"
                                R"(  run 1 (count --game torus3): outcomes.draw is "0", but the record has "1".)"
                                "\nChanged signatures"),
                      HasSubstr("but the record has 12345."), HasSubstr("--update")));
}

TEST(ExperimentCheck, ChangedNodesFailOnlyWhenStrictAndCanBeUpdated) {
    const ScratchExperiment study(two_solves);
    const json nodes = column_of(study.results(), "nodes");
    study.forge(1, R"({"nodes": 12345})");
    EXPECT_EQ(findings_of(study, "check"), json({0, "signature"}));
    EXPECT_EQ(findings_of(study, "check --strict"), json({1, "signature"}));
    EXPECT_EQ(findings_of(study, "check --update"), json({0, "signature"}));
    EXPECT_EQ(column_of(study.rows(), "nodes"), nodes);
    EXPECT_EQ(findings_of(study, "check --strict"), json::array({0}));
}

TEST(ExperimentCheck, NodesOfSeveralThreadsAreNoSignature) {
    const ScratchExperiment study(R"(run = [{command="solve", game="plane4", threads=2}])");
    study.results();
    study.forge(0, R"({"nodes": 12345})");
    EXPECT_EQ(findings_of(study, "check --strict"), json::array({0}));
}

TEST(ExperimentCheck, WhatAStoppedRunProvedMustHold) {
    const ScratchExperiment study(R"(run = [{command="solve", game=["torus3", "plane5:k=4"], node_limit=100}])");
    study.results();
    study.forge(0, R"({"result": null, "possible": ["X", "draw"], "stopped": "nodes"})");
    EXPECT_EQ(findings_of(study, "check"), json({0, "signature"}));
    study.forge(0, R"({"possible": ["draw", "O"]})");
    EXPECT_EQ(findings_of(study, "check"), json({1, "wrong"}));
}

TEST(ExperimentCheck, AnAnswerThatIsNoLongerReachedDoesNotPass) {
    for (const auto& [limit, verdict] :
         {std::pair("node_limit=100", json({1, "lost"})), std::pair("time_limit='10ms'", json({3, "late"}))}) {
        const ScratchExperiment study(std::string("run = [{command='solve', game='ultimate', ") + limit + "}]");
        study.results();
        study.forge(0, R"({"result": "X", "possible": ["X"], "stopped": null})");
        EXPECT_EQ(findings_of(study, "check --update"), verdict);
        EXPECT_EQ(study.rows().at(0).at("result"), "X");
    }
}

TEST(ExperimentCheck, TheFileAndTheRecordMustHaveTheSameRuns) {
    const ScratchExperiment study(two_solves);
    study.results();
    study.rewrite(R"(run = [{command="solve", game=["torus3", "klein3"], goal="distance"}])");
    EXPECT_EQ(findings_of(study, "check"), json({1, "unmatched", "unmatched"}));
    expect_refused(study.command("check --update"), "--replace to drop such rows");
    EXPECT_EQ(column_of(study.rows(), "family"), json({"torus", "plane"}));
    EXPECT_THAT(study.call("check --update --replace").out, AllOf(HasSubstr("is dropped"), HasSubstr("2 new rows")));
    EXPECT_EQ(column_of(study.rows(), "family"), json({"torus", "klein"}));
}

}  // namespace
}  // namespace zermelo::test
