// `solve --proof` and `verify`, as a user sees them.

#include <fmt/format.h>

#include <csignal>

#include "support/catalogue.hpp"
#include "support/experiments.hpp"
#include "support/proofs.hpp"
#include "support/waiting.hpp"

namespace zermelo::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

class ProofFile : public testing::Test {
protected:
    std::string solving(const std::string& options) const { return "solve " + options + " --proof " + path_; }
    std::string verifying(const std::string& options = "") const { return "verify " + path_ + " " + options; }

    void expect_verified(const std::string& options, const std::string& fields, const std::string& plugin = "") const {
        expect_report(solving(options + plugin), fields);
        expect_report(verifying(plugin), fields);
    }

    std::ptrdiff_t files() const { return std::distance(std::filesystem::directory_iterator(folder_.path()), {}); }

    ScratchFolder folder_;
    std::string path_ = folder_.path() + "/a.proof";
};

TEST_F(ProofFile, ProvesJustWhatWasAnswered) {
    for (const std::string solver : {"minimax", "alphabeta", "pns", "dfpn"}) {
        expect_verified("--game torus3 --goal distance --solver " + solver,
                        R"({"game": "torus:w=3,h=3,k=3", "position": ".../.../...", "possible": ["X"], "plies": 7})");
    }
    expect_verified("--game torus3", R"({"result": "X", "plies": null})");
    expect_verified("--game plane3", R"({"possible": ["draw"]})");
    expect_verified("--game plane3 --goal win", R"({"possible": ["draw", "O"], "result": null})");
    expect_verified("--game plane3 --to-move O --goal win", R"({"possible": ["X", "draw"], "to_move": "O"})");
    expect_verified("--game plane3 --moves 0314 --goal distance", R"({"result": "X", "plies": 1})");
    expect_verified("--game plane3 --moves 03142", R"({"result": "X", "plies": 0})");
    expect_verified("--game plane4:rule=maker-breaker", R"({"possible": ["O"]})");
    expect_verified("--game plane4:rule=maker-breaker --goal distance", R"({"possible": ["O"], "plies": 16})");
}

TEST_F(ProofFile, IsToldInWordsAndInJson) {
    const json solved = json::parse(run(solving("--game torus3 --goal distance --json")).out);
    EXPECT_EQ(solved.at("proof"), path_);
    EXPECT_EQ(solved.at("proof_bytes"), std::filesystem::file_size(path_));
    expect_report(verifying(), json{{"valid", true}, {"nodes", solved.at("proof_nodes")}, {"trusts", nullptr}}.dump());
    EXPECT_THAT(
        run(verifying()).out,
        HasSubstr("X can force a win within 7 plies, and X cannot force a win within 6 plies.\nSo X wins in 7 plies."));
    EXPECT_EQ(run("verify -", text_in(path_)).exit_code, 0);
}

TEST_F(ProofFile, HoldsItsRuleFile) {
    const std::string rules = folder_.write("rules.toml", text_in(RULE_FILES "/fano.toml"));
    run(solving("--game " + rules));
    folder_.write("rules.toml", "cells = 7\nlines = []");
    expect_report(verifying(), json{{"result", "X"}, {"rule_file", text_in(RULE_FILES "/fano.toml")}}.dump());
    expect_report(verifying("--game " RULE_FILES "/fano.toml"), R"({"valid": true})");
    expect_report(verifying("--game " + rules), R"({"valid": false, "possible": ["X", "draw", "O"]})", 1);
    expect_refused("solve --game " + rules + " --proof " + rules, "which is an input");
}

TEST_F(ProofFile, OfAPluginSaysWhatItTrusts) {
    expect_verified("--game broken --goal distance", R"({"result": "O", "plies": 6})", plugin_option("broken"));
    EXPECT_THAT(run(verifying(plugin_option("broken"))).out, HasSubstr("trusts the rules of the plugin"));
    expect_refused(verifying(), "--plugin");
}

TEST_F(ProofFile, CannotBeMadeFromAnUnsoundHook) {
    const std::string options = "--game broken:flaw=wrong-answer --position X6" + plugin_option("broken");
    expect_report("solve " + options, R"({"result": "X"})");
    expect_refused(solving(options), "is unsound");
    EXPECT_EQ(files(), 0);
}

TEST_F(ProofFile, GivesItsReplyToPlayThatFollowsIt) {
    run(solving("--game plane3 --position X../.O./..X"));
    expect_report(verifying("--moves \"\""), R"({"reply": "1"})");
    expect_report(verifying("--moves \"b3 a1\""), R"({"reply": "7"})");
    expect_report(verifying("--moves 2"), R"({"reply": "6"})");
    expect_refused(verifying("--moves 25"), "at move 1 its O plays b3, not c3");
    expect_refused(verifying("--moves 4"), "move 1");

    run(solving("--game connect4:w=4,h=4 --moves 121212"));
    expect_report(verifying("--moves \"\""), R"({"reply": "1"})");
    expect_report(verifying("--moves 1"), R"({"reply": null})");
}

TEST_F(ProofFile, RepliesByItsStrongestClaim) {
    // X's move to cell 2 keeps O from winning at once, and throws the win away.
    PlainProof plain = prove("plane3", solvers::Goal::value, "01");
    plain.header.claims.insert(plain.header.claims.begin(), {Player::o, false, 1});
    plain.numbers.insert(plain.numbers.begin(), 16 + 2);
    folder_.write("a.proof", plain.file());
    EXPECT_THAT(json::parse(run(verifying("--json --moves \"\"")).out).at("reply"), testing::AnyOf("3", "4", "6"));
}

TEST_F(ProofFile, OfAStoppedSearchHoldsWhatWasProvedOrIsNotWritten) {
    folder_.write("a.proof", "old");
    EXPECT_THAT(run(solving("--game plane5:k=4 --node-limit 10")).out,
                HasSubstr("none is written, as nothing is proved"));
    expect_report(solving("--game plane5:k=4 --node-limit 10"), R"({"proof": null, "stopped": "nodes"})", 3);
    EXPECT_EQ(text_in(path_), "old");

    const std::string options = "--game plane:w=5,h=4,k=4 --threads 1 --without stealing ";
    const int first_half = json::parse(run("solve --goal win --json " + options).out).at("nodes");
    const Finished finished = run(solving(options + "--node-limit " + std::to_string(first_half + 1)));
    EXPECT_EQ(finished.exit_code, 3);
    EXPECT_THAT(finished.out, HasSubstr("of what is proved so far"));
    expect_report(verifying(), R"({"valid": true, "possible": ["draw", "O"]})");
}

TEST_F(ProofFile, StaysWholeIfTheWritingIsStoppedOrKilled) {
    const std::string vast = solving("--game vast --memory 16M" + plugin_option("vast"));
    folder_.write("a.proof", "old");
    expect_report(vast + " --time-limit 1", R"({"result": "X", "proof": null, "stopped": "time"})", 3);
    for (const int signal : {SIGINT, SIGKILL}) {
        EXPECT_EQ(files(), 1);
        Process process(command_line(vast));
        // The first temporary file is only a test of the folder, and is gone at once.
        int seen = 0;
        wait_until([&] { return (seen = files() == 1 ? 0 : seen + 1) == 200; }, "the temporary file");
        process.send(signal);
        EXPECT_EQ(process.wait().exit_code, signal == SIGINT ? 3 : 128 + SIGKILL);
        EXPECT_EQ(text_in(path_), "old");
    }
}

TEST_F(ProofFile, StaysWholeOnAFullDiskAndTheResultIsStillTold) {
    folder_.write("a.proof", "old");
    std::vector<std::string> words = command_line(solving("--game connect4:w=5,h=4"));
    words.insert(words.begin(), {"sh", "-c", "ulimit -f 1 && exec \"$@\"", "sh"});
    const Finished finished = Process(words).wait();
    EXPECT_EQ(finished.exit_code, 2);
    EXPECT_THAT(finished.out, AllOf(HasSubstr("it is a draw"), HasSubstr("none is written")));
    EXPECT_THAT(finished.err, HasSubstr("cannot write"));
    EXPECT_EQ(text_in(path_), "old");
    EXPECT_EQ(files(), 1);
}

TEST_F(ProofFile, BadRequestsAreRefusedBeforeAnySearch) {
    expect_refused("solve --game ultimate --proof " + folder_.path() + "/missing/a.proof", "No such file");
    expect_refused("solve --game ultimate --proof " + folder_.path(), "a folder");
    expect_refused("solve --game ultimate --proof -", "a file's name");
    expect_refused(solving("--game ultimate --batch -"), "--batch");
    expect_refused("verify", "needs one file");
    expect_refused(verifying(), "No such file");
    expect_refused("verify " + folder_.write("empty", ""), "not a proof");
    expect_refused("verify " RULE_FILES "/fano.toml", "not a proof");
}

TEST_F(ProofFile, ThatIsCutIsRejected) {
    run(solving("--game torus3"));
    std::filesystem::resize_file(path_, 50);
    expect_report(verifying(), R"({"valid": false, "result": null, "possible": ["X", "draw", "O"]})", 1);
    EXPECT_THAT(run(verifying()).out, HasSubstr("is rejected: the file is damaged or cut short"));
}

TEST_F(ProofFile, IsWrittenInLittleMemoryAndCheckedOnlyInEnoughSlow) {
    expect_verified("--game torus:w=7,h=3,k=4,rule=misere --memory 16M --threads 2", R"({"result": "O"})");
    expect_refused(verifying("--memory 16M"), "Raise --memory");
}

TEST_F(ProofFile, IsWrittenAndCheckedByAnExperiment) {
    const ScratchExperiment study(R"(run = [
        {command="solve", game="torus3", proof=[true, "kept.proof"], expect={proof_valid=true}},
        {command="solve", game="ultimate", proof=true, node_limit=5}])");
    const std::vector<json> rows = study.results();
    const std::string kept = study.folder().path() + "/kept.proof";
    EXPECT_EQ(column_of(rows, "proof"), json({nullptr, "kept.proof", nullptr}));
    EXPECT_EQ(column_of(rows, "proof_valid"), json({true, true, nullptr}));
    EXPECT_EQ(rows.at(0).at("proof_bytes"), std::filesystem::file_size(kept));
    EXPECT_EQ(study.call("check --strict").exit_code, 0);

    study.forge(2, R"({"proof_valid": false, "proof_fault": "a reason."})");
    EXPECT_THAT(study.call("run").err, HasSubstr("its proof is rejected: a reason."));
    study.rewrite(R"(run = [{command="solve", game=["torus3", "plane3"], proof="one.proof"}])");
    expect_refused(study.command("run"), "would write the same file");
}

TEST_F(ProofFile, MarksItsResultInAPivot) {
    const ScratchExperiment study(R"(run = [{command="solve", game="torus3", proof=[true, false]}]
                                     pivot = [{rows="game", columns="solver"}])");
    study.results();
    EXPECT_THAT(study.output("report.md"), HasSubstr("| true | X† |\n| torus:w=3,h=3,k=3 | false | X |\n\nA † marks"));
}

TEST_F(ProofFile, HasNoTimeThatAnExperimentMayExpect) {
    for (const std::string field : {"proof_seconds", "verify_seconds"}) {
        const ScratchExperiment study(R"(run = [{command="solve", game="torus3", expect={)" + field + "=1}}]");
        expect_refused(study.command("run"), field);
    }
}

// These folders of tests/data are frozen: every later release must accept their files as they are.
void expect_accepted(const std::string& folder, std::size_t count, const std::string& options = "") {
    const std::vector<std::vector<std::string>> rows = read_rows(folder + "/claims.tsv");
    for (const auto& row : rows)
        expect_report(fmt::format("verify " TEST_DATA "/{}/{} {}", folder, row[0], options), row[1]);
    EXPECT_EQ(rows.size(), count);
}

TEST(ProofsOfFormat1, AreAccepted) {
    expect_accepted("proofs-1", 13, "--plugin " ZERMELO_EXAMPLES "/nim.so --plugin " ZERMELO_EXAMPLES "/hexagonal.so");
}
TEST(ProofsOfFormat2, AreAccepted) { expect_accepted("proofs-2", 7); }
TEST(ProofsOfFormat3, AreAccepted) { expect_accepted("proofs-3", 9, "--plugin " TEST_PLUGINS "/declared.so"); }

}  // namespace
}  // namespace zermelo::test
