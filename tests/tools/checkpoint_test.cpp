#include <csignal>
#include <random>
#include <thread>

#include "support/reports.hpp"
#include "support/scratch_folder.hpp"
#include "support/waiting.hpp"

namespace zermelo::test {
namespace {

using nlohmann::json;

class CheckpointFile : public testing::Test {
protected:
    std::string saving(const std::string& options) const {
        return "solve --json --checkpoint " + path_ + " " + options;
    }

    std::string bytes() const {
        std::ifstream file(path_, std::ios::binary);
        return {std::istreambuf_iterator<char>(file), {}};
    }

    // Until the file is there, and is not `old`.
    void await_save(const std::string& old = "") const {
        wait_until([&] { return !bytes().empty() && bytes() != old; }, "a save");
    }

    const ScratchFolder folder_;
    const std::string path_ = folder_.path() + "/search.checkpoint";
};

TEST_F(CheckpointFile, FiveStopsCostLittleWorkSlow) {
    for (const std::string work :
         {"plane:w=7,h=4,k=4 --solver dfpn", "plane:w=7,h=4,k=4 --solver pns", "connect4:w=6,h=4 --goal distance"}) {
        const json unbroken = json::parse(run("solve --json --threads 1 --game " + work).out);
        const std::string options = "--threads 1 --game " + work;
        for (int stop = 0; stop < 5; ++stop) {
            EXPECT_EQ(
                run(saving(options + " --node-limit " + std::to_string(unbroken["nodes"].get<int>() / 8))).exit_code,
                3);
        }
        const json last = json::parse(run(saving(options)).out);
        expect_fields(
            last, json{{"result", unbroken["result"]}, {"plies", unbroken["plies"]}, {"line_complete", true}}.dump());
        // pns has to make its graph again.
        const double most = (work.ends_with("pns") ? 1.4 : 1.2) * unbroken["nodes"].get<double>();
        EXPECT_LT(last["earlier_nodes"].get<double>() + last["nodes"].get<double>(), most) << work;
        std::filesystem::remove(path_);
    }
}

// With a save every millisecond, most kills come in the middle of one.
TEST_F(CheckpointFile, SurvivesKillsAtAnyMomentSlow) {
    std::mt19937 random(1);
    std::uint64_t nodes = 0;
    for (int kills = 0; kills < 12; ++kills) {
        const std::string old = bytes();
        Process process(command_line(
            saving("--game plane:w=8,h=7,k=5 --checkpoint-every 1ms --threads " + std::to_string(1 + kills % 3))));
        await_save(old);
        std::this_thread::sleep_for(std::chrono::microseconds(random() % 30'000));
        process.send(SIGKILL);
        process.wait();
        const std::uint64_t kept =
            json::parse(run(saving("--game plane:w=8,h=7,k=5 --node-limit 0")).out)["earlier_nodes"];
        EXPECT_GT(kept, std::exchange(nodes, kept));
    }
    const std::string proof = folder_.path() + "/a.proof";
    expect_fields(json::parse(run(saving("--game plane:w=8,h=7,k=5 --memory 64M --proof " + proof)).out),
                  R"({"result": "draw"})");
    expect_report("verify " + proof, R"({"valid": true, "possible": ["draw"]})");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder_.path()), {}), 2);
}

TEST_F(CheckpointFile, IsSavedAtASignalAndNotShared) {
    for (const int signal : {SIGINT, SIGTERM}) {
        const std::string old = bytes();
        Process process(command_line(saving("--game plane9:k=5 --checkpoint-every 50ms")));
        await_save(old);
        expect_refused(saving("--game plane9:k=5"), "another search is using");
        process.send(signal);
        const Finished finished = process.wait();
        EXPECT_EQ(finished.exit_code, 3);
        const json report = json::parse(finished.out);
        EXPECT_EQ(report["stopped"], "signal");
        EXPECT_EQ(json::parse(run(saving("--game plane9:k=5 --node-limit 0")).out)["earlier_nodes"],
                  report["earlier_nodes"].get<std::uint64_t>() + report["nodes"].get<std::uint64_t>());
    }
}

TEST_F(CheckpointFile, OfSomethingElseOrDamagedIsLeftUntouched) {
    run(saving("--game plane5:k=4 --node-limit 300"));
    const std::string good = bytes();
    expect_refused(saving("--game torus5:k=4"), "another game");
    expect_refused(saving("--game plane5:k=4 --moves 12"), "another position");
    expect_refused(saving("--game plane5:k=4 --to-move O"), "another position");
    expect_refused(saving("--game plane5:k=4 --goal win"), "--goal value");
    EXPECT_EQ(bytes(), good);
    std::string flipped = good;
    flipped[good.size() / 2] ^= 1;
    for (const std::string& bad : {flipped, good.substr(0, good.size() - 1), std::string("notes\n"), std::string()}) {
        folder_.write("search.checkpoint", bad);
        expect_refused(saving("--game plane5:k=4"), "cannot go on from");
        EXPECT_EQ(bytes(), bad);
    }
}

TEST_F(CheckpointFile, OfARuleFileThatHasChangedIsRefused) {
    const std::string game = "--game " + folder_.write("a.toml", "cells = 3\nlines = [[0, 1]]\n");
    run(saving(game));
    folder_.write("a.toml", "cells = 3\nlines = [[0]]\n");
    expect_refused(saving(game), "the rule file has changed");
    expect_refused(saving(game + " --proof " + path_), "the same file");
    expect_refused(saving(game + " --solver minimax"), "remembers nothing");
    expect_refused("solve --game plane3 --checkpoint-every 1s", "needs --checkpoint");
}

TEST_F(CheckpointFile, OfAPluginIsRefusedOnlyIfItsRulesHaveChanged) {
    run(saving("--game vast" + plugin_option("vast")));
    expect_refused(saving("--game vast" + plugin_option("vast-for-o")), "the plugin's rules have changed");
    const std::string rebuilt = folder_.path() + "/rebuilt.so";
    std::filesystem::copy(TEST_PLUGINS "/vast.so", rebuilt);
    std::ofstream(rebuilt, std::ios::app) << "other bytes";
    EXPECT_EQ(run(saving("--game vast --plugin " + rebuilt)).exit_code, 0);
}

TEST_F(CheckpointFile, AFullDiskKeepsTheLastOneAndTheAnswer) {
    run(saving("--game plane5:k=4 --node-limit 20"));
    const std::string good = bytes();
    std::vector<std::string> words = command_line(saving("--game plane5:k=4"));
    words.insert(words.begin(), {"sh", "-c", "ulimit -f 1 && exec \"$@\"", "sh"});
    const Finished finished = Process(words).wait();
    EXPECT_EQ(finished.exit_code, 2);
    EXPECT_THAT(finished.err, testing::HasSubstr("cannot write"));
    expect_fields(json::parse(finished.out), R"({"result": "draw", "checkpoint": null})");
    EXPECT_EQ(bytes(), good);
}

TEST_F(CheckpointFile, OfFormatOneStillSavesItsWork) {
    std::filesystem::copy(TEST_DATA "/checkpoint-1/connect4-5x4.checkpoint", path_);
    const std::string options = "--game connect4:w=5,h=4 --moves 331 --goal distance --threads 1";
    const json fresh = json::parse(run("solve --json " + options).out);
    const json resumed = json::parse(run(saving(options)).out);
    expect_fields(resumed, R"({"result": "O", "plies": 17, "earlier_nodes": 1500})");
    EXPECT_LT(resumed["nodes"], fresh["nodes"]);
}

TEST_F(CheckpointFile, OfFormatOneStillFitsItsPlugin) {
    std::filesystem::copy(TEST_DATA "/checkpoint-1/pile.checkpoint", path_);
    const Finished finished = run(saving("--game pile" + plugin_option("pile")));
    ASSERT_EQ(finished.exit_code, 0) << finished.err;
    EXPECT_EQ(json::parse(finished.out)["earlier_nodes"], 3);
}

}  // namespace
}  // namespace zermelo::test
