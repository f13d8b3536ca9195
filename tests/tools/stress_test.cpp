// The program among closed pipes, tight limits, large inputs and other processes.

#include <sys/stat.h>

#include <csignal>

#include "support/experiments.hpp"
#include "support/proofs.hpp"
#include "zermelo/detail/safe_file.hpp"

namespace zermelo::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

// `script` runs the command as "$@".
Finished run_in_shell(const std::string& script, const std::string& command, const std::string& input = "") {
    std::vector<std::string> words = command_line(command);
    words.insert(words.begin(), {"bash", "-c", script, "bash"});
    return Process(words, input).wait();
}

// Its output and its messages go to a pipe whose reader has already gone.
int exit_code_unread(const std::string& command, const std::string& input = "") {
    return run_in_shell(R"(exec 3> >(:); wait $!; exec "$@" >&3 2>&3)", command, input).exit_code;
}

TEST(ClosedPipe, AFailedCheckStillFails) {
    const ScratchExperiment study(R"(run = [{command="solve", game="plane3", expect={result="X"}}])");
    const ScratchExperiment good(R"(run = [{command="solve", game="plane3"}])");
    EXPECT_EQ(exit_code_unread(study.command("run")), 1);
    EXPECT_EQ(exit_code_unread(study.command("check")), 1);
    EXPECT_EQ(exit_code_unread(good.command("run")), 0);
    const std::string second = study.folder().write("second.toml", text_in(study.folder().path() + "/study.toml"));
    EXPECT_EQ(exit_code_unread(good.command("run") + " " + second + " --out " + good.folder().path()), 1);

    const std::string proof = text_in(TEST_DATA "/proofs-1/win.proof");
    EXPECT_EQ(exit_code_unread("verify -", proof), 0);
    EXPECT_EQ(exit_code_unread("verify -", proof.substr(0, proof.size() - 1)), 1);
    EXPECT_EQ(exit_code_unread("check-game --game broken:flaw=no-move" + plugin_option("broken")), 1);
}

TEST(ClosedPipe, HidesNoOtherExitCode) {
    EXPECT_EQ(exit_code_unread("solve --game plane4 --solver minimax --node-limit 5"), 3);
    EXPECT_EQ(exit_code_unread("solve --game plane3 --batch -", "44\n4\n"), 2);
    EXPECT_EQ(exit_code_unread("check-game --game plane3 --batch -", "4\n44\n"), 2);
    EXPECT_EQ(exit_code_unread("--help"), 0);
}

TEST(ClosedPipe, EndsAnEndlessBatchOrMatch) {
    const auto exit_code = [](const std::string& command) {
        return run_in_shell(R"(yes 4 | "$@" | head -1; exit "${PIPESTATUS[1]}")", command).exit_code;
    };
    EXPECT_EQ(exit_code("solve --game plane3 --batch -"), 0);
    EXPECT_EQ(exit_code("play --game plane3"), 0);
    EXPECT_EQ(exit_code("play --game ultimate --match minimax,random --depth 1 --games 1000000"), 0);
}

// It is named Slow because AddressSanitizer cannot start under such a limit.
TEST(ThreadsSlow, ThatTheSystemRefusesAreDoneWithout) {
    for (const std::string solver : {"alphabeta", "pns", "dfpn"}) {
        const Finished finished = run_in_shell(R"(ulimit -v 1500000; exec "$@")",
                                               "solve --game plane:w=7,h=4,k=4 --threads 64 --json --solver " + solver);
        ASSERT_EQ(finished.exit_code, 0) << finished.err;
        EXPECT_EQ(json::parse(finished.out)["result"], "draw");
        EXPECT_LT(json::parse(finished.out)["threads"], 64);
    }
}

// One thread stands for two containers, whose first processes have the same id.
TEST(AtomicFiles, InOneFolderLeaveEachOtherAlone) {
    const ScratchFolder folder;
    detail::AtomicFile first(folder.path() + "/first");
    detail::AtomicFile second(folder.path() + "/second");
    first.write("one");
    second.write("two");
    first.commit();
    second.commit();
    EXPECT_EQ(text_in(folder.path() + "/first") + text_in(folder.path() + "/second"), "onetwo");
}

TEST(Batch, AnswersALineBeforeTheNextHasComeAndStopsAtASignal) {
    const ScratchFolder folder;
    const std::string pipe = folder.path() + "/pipe";
    ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
    Process process(command_line("solve --game plane3 --json --batch " + pipe));
    std::ofstream input(pipe);
    input << "4\n0 1" << std::flush;
    expect_fields(json::parse(process.read_line()), R"({"position": ".../.X./...", "result": "draw"})");
    process.send(SIGINT);
    const Finished finished = process.wait();
    EXPECT_EQ(finished.exit_code, 3);
    EXPECT_EQ(finished.out, "");
}

TEST(Batch, GivesTheSameRowsSideBySideAsInTurn) {
    std::string batch;
    for (int i = 0; i < 3000; ++i) batch += std::to_string(i % 9) + " " + std::to_string(i / 9 % 9) + "\n";
    for (const std::string command : {"solve --goal distance", "analyze"}) {
        const Finished in_turn = run(command + " --game plane3 --batch - --threads 1", batch);
        const Finished side_by_side = run(command + " --game plane3 --batch - --threads 4", batch);
        EXPECT_EQ(std::ranges::count(in_turn.out, '\n'), 3000);
        EXPECT_EQ(std::tie(side_by_side.out, side_by_side.err, side_by_side.exit_code),
                  std::tie(in_turn.out, in_turn.err, in_turn.exit_code));
    }
}

// No machine comes to the end of Ultimate, so the position always outlasts its lane.
TEST(Batch, GivesALargePositionAllThreadsAndItsWholeLimit) {
    const Finished finished = run("solve --game ultimate --batch - --threads 2 --time-limit 0.3 --json", "ee\n");
    expect_fields(json::parse(finished.out), R"({"threads": 2, "stopped": "time"})");
    EXPECT_GE(json::parse(finished.out)["seconds"], 0.3);
}

TEST(Batch, DoesNotReadTheAnswersThatAreAppendedToIt) {
    const ScratchFolder folder;
    const std::string batch = folder.write("batch", "4\n");
    EXPECT_EQ(run_in_shell(R"(ulimit -f 100; "$@" >>)" + batch, "solve --game plane3 --batch " + batch).exit_code, 0);
    EXPECT_EQ(std::ranges::count(text_in(batch), '\n'), 2);
}

TEST(Batch, OnlyAnEntryHasALimitOfLength) {
    const std::string padding(2 << 20, ' ');
    const Finished finished =
        run("solve --game plane3 --json --batch -", "4\t" + padding + "\n#" + padding + "\n" + padding + "4\n0\n");
    EXPECT_EQ(column_of(objects_in(finished.out), "position"), json::parse(R"([".../.X./...", null, "X../.../..."])"));
    EXPECT_THAT(finished.err, HasSubstr("line 3: it is over the limit of 1 MiB"));
}

// The refusal must name a cap under which the same command works.
void expect_advice_helps(const std::string& command, const std::string& input = "") {
    const Finished refused = run(command + " --memory 16M", input);
    ASSERT_EQ(refused.exit_code, 2) << command;
    const std::size_t advice = refused.err.find("Give --memory ");
    ASSERT_NE(advice, std::string::npos) << refused.err;
    const int mebibytes = std::stoi(refused.err.substr(advice + 14));
    EXPECT_EQ(run(command + " --memory " + std::to_string(mebibytes) + "M", input).exit_code, 0) << command;
}

TEST(MemoryCap, RefusesAnInputThatCannotFitAndNamesOneThatWill) {
    std::string rules = "cells = 3\nlines = [";
    for (int i = 0; i < 30'000; ++i) rules += "[0],";
    const ScratchFolder folder;
    const std::string file = folder.write("fat.toml", rules + "]\n");
    const std::string proof = folder.path() + "/fat.proof";
    expect_advice_helps("solve --game " + file + " --proof " + proof);
    expect_advice_helps("count --game " + file);
    expect_advice_helps("verify " + proof);
    const std::string board = "X../.../..." + std::string(50'000, ' ');
    expect_advice_helps("solve --game plane3 --position-file -", board);
    expect_advice_helps("solve --game plane3 --batch -", "4" + std::string(50'000, ' ') + "0");
    expect_refused(
        "verify --memory 16M " + folder.write("large.proof", std::string(proof::magic) + std::string(5 << 20, 'a')),
        "over half of --memory. Give 19M or more");
}

TEST(ControlCharacters, ReachNeitherTheTerminalNorAReport) {
    const auto is_harmless =
        testing::Not(testing::AnyOf(HasSubstr("\x1B"), HasSubstr("\u009B"), HasSubstr("\xE2\x80\xAE")));
    const ScratchExperiment study(R"(
        title = "t\u009b\u202e\u001b"
        run = [{command="solve", game="n\u009b\u202e.toml", label="l\u009b\u202e\u001b"}]
        pivot = [{rows="label", columns="best_move"}]
        plot = [{x="label", y="nodes"}])");
    const std::string rules = study.folder().write("n\u009B\xE2\x80\xAE.toml", R"(name = "n\u009b"
        cells = 2
        cell_names = ["a\u009b31m", "b\u202e"]
        lines = [[0]])");
    const std::string game = " --game " + rules;
    for (const std::string command : {"info --lines", "solve", "solve --json", "analyze", "lines", "tree",
                                      "tree --format svg", "solve --moves 1,1", "play --match random,random"}) {
        const Finished finished = run(command + game);
        EXPECT_THAT(finished.out + finished.err, testing::AllOf(is_harmless, HasSubstr("a\\u009b31m"))) << command;
    }
    expect_report("solve --game " + rules, R"({"best_move": "a\u009b31m"})");

    const Finished finished = study.call("run");
    EXPECT_THAT(finished.out + finished.err, is_harmless);
    for (const char* file : {"results.jsonl", "results.csv", "report.md", "table.tex", "plot-1.svg"})
        EXPECT_THAT(study.output(file), testing::AllOf(is_harmless, testing::Not(testing::IsEmpty()))) << file;
    EXPECT_EQ(study.rows().at(0)["label"], "l\u009B\xE2\x80\xAE\x1B");
}

}  // namespace
}  // namespace zermelo::test
