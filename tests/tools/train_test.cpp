// zermelo train, and --weights.

#include <xxhash.h>

#include "support/experiments.hpp"

namespace zermelo::test {
namespace {

const std::string frozen_weights = TEST_DATA "/weights-1/pile.weights";

class Train : public testing::Test {
protected:
    std::string training(const std::string& options) const { return "train --out \"" + path + "\" " + options; }

    std::string trained(const std::string& options) const {
        const Finished finished = run(training(options));
        EXPECT_EQ(finished.exit_code, 0) << finished.err;
        return text_in(path);
    }

    static nlohmann::json solved(const std::string& options) {
        return nlohmann::json::parse(run("solve --threads 1 --json " + options).out);
    }

    ScratchFolder folder;
    std::string path = folder.path() + "/my.weights";
    std::string pile = "--game pile" + plugin_option("pile");
};

// The checksum is no fact about the game. It shows when a change alters training, or a machine rounds differently.
TEST_F(Train, GivesOneResultForASeedOnAnyThreadsSlow) {
    const std::string options = "--game ultimate --positions 100000 ";
    const std::string weights = trained(options + "--threads 1");
    EXPECT_TRUE(trained(options + "--threads 3") == weights);
    EXPECT_FALSE(trained(options + "--seed 2") == weights);
    const std::string broader = trained(options + "--random-games 8");
    EXPECT_EQ(XXH64(broader.data(), broader.size(), 0), 10306409295615457607U);
    EXPECT_EQ(XXH64(weights.data(), weights.size(), 0), 18363944155680382528U);
}

TEST_F(Train, SpeedsUpAPluginsGameSlow) {
    const std::string game = "--game breakthrough:w=4,h=5 --plugin " ZERMELO_EXAMPLES "/breakthrough.so";
    const std::vector<nlohmann::json> reports = objects_in(run(training(game + " --positions 0 --json")).out);
    const std::string guided = game + " --solver dfpn --weights \"" + path + "\"";
    const nlohmann::json untaught = solved(guided);
    const Finished finished = run(training(game + " --positions 500000 --json"));
    EXPECT_THAT(finished.err, testing::HasSubstr("524,288 positions"));
    EXPECT_LT(objects_in(finished.out).at(0).at("held_out_loss"), reports.at(0).at("held_out_loss"));
    // Random weights are worse than the game's own estimates, and trained ones are better than random.
    EXPECT_GT(reports.at(0).at("node_ratio"), 1);
    EXPECT_LT(objects_in(finished.out).at(0).at("node_ratio"), reports.at(0).at("node_ratio"));
    const nlohmann::json taught = solved(guided);
    EXPECT_EQ(taught.at("result"), untaught.at("result"));
    EXPECT_LT(4 * taught.at("nodes").get<int>(), untaught.at("nodes").get<int>());
}

TEST_F(Train, FindsAGamesOwnWeightsAsGoodAsItsOwnEstimatesSlow) {
    const std::string game = "--game breakthrough:w=4,h=5 --positions 0 --plugin " ZERMELO_EXAMPLES "/breakthrough.so";
    expect_report(training(game + " --weights " SOURCE_FOLDER "/games/examples/breakthrough/breakthrough.weights"),
                  R"({"node_ratio": 1, "samples": 24})");
    EXPECT_THAT(run(training(game)).out, testing::HasSubstr("So these weights do not help."));
}

TEST_F(Train, BeginsWithTheWeightsThatItIsGiven) {
    EXPECT_TRUE(trained(pile + " --positions 0 --weights " + frozen_weights) == text_in(frozen_weights));
}

TEST_F(Train, KeepsTheOldFileIfItIsStoppedBeforeItLearns) {
    folder.write("my.weights", "old");
    expect_report(training(pile + " --time-limit 0"), R"({"stopped": "time", "weights": null, "positions": 0})", 3);
    EXPECT_EQ(text_in(path), "old");
}

TEST_F(Train, RefusesWhatItCannotDoAtOnce) {
    expect_refused(training("--game connect4"), "has no features");
    expect_refused("train --game ultimate", "needs --out");
    expect_refused("train --game ultimate --out \"" + folder.path() + "/absent/w\"", "cannot write");
    expect_refused(training("--game ultimate --positions many"), "--positions");
    expect_refused("list" + plugin_option("many-features"), "feature_words of pile is 17");
}

TEST_F(Train, WeightsThatDoNotFitAreRefused) {
    const std::string good = text_in(frozen_weights);
    const auto solving = [&](const std::string& bytes) {
        return "solve " + pile + " --weights \"" + folder.write("bad.weights", bytes) + "\"";
    };
    const auto changed = [&](std::size_t place) {
        std::string bytes = good;
        ++bytes.at(place);
        return bytes;
    };
    expect_refused(solving(""), "no file of weights");
    expect_refused(solving(good.substr(0, 10)), "cut short");
    expect_refused(solving(good.substr(0, 12)), "checksum");
    expect_refused(solving(good.substr(0, good.size() - 1)), "checksum");
    expect_refused(solving(changed(5000)), "checksum");
    expect_refused(solving(changed(8)), "format 2");
    expect_refused("solve --game ultimate --weights " + frozen_weights, "trained on \"pile\"");
    expect_refused("solve --game connect4 --weights " + frozen_weights, "has no features");
    expect_refused("solve --game ultimate --weights absent.weights", "No such file");
}

// tests/data/weights-1 is frozen: every later release must read this file as it is, and be guided by it.
TEST_F(Train, WeightsOfFormat1StillGuide) {
    const nlohmann::json guided = solved(pile + " --solver dfpn --weights " + frozen_weights);
    EXPECT_EQ(guided.at("result"), "X") << "30 is no multiple of 4";
    EXPECT_LT(guided.at("nodes"), solved(pile + " --solver dfpn").at("nodes"));
}

TEST(LineWeights, ServeEveryLargeBoardAndNeverDependOnThreads) {
    const ScratchFolder folder;
    const std::string one = folder.path() + "/one";
    const std::string two = folder.path() + "/two";
    expect_report("train --game plane10:k=5 --positions 1 --threads 1 --out " + one, R"({"positions": 3072})");
    expect_report("train --game plane10:k=5 --positions 1 --threads 3 --out " + two, R"({"positions": 3072})");
    EXPECT_EQ(text_in(one), text_in(two));
    expect_report("solve --game gomoku --moves h8,a1,h9,a15,i9,o1 --goal win --weights " + one, R"({"result": "X"})");
    expect_refused("solve --game ultimate --weights " + one, "for this kind of game");
    expect_refused("solve --game gomoku --weights " + frozen_weights, "for this kind of game");
}

TEST_F(Train, SmallBoardsHaveWeightsOfTheirOwnKind) {
    const std::string one = folder.path() + "/one";
    const std::string two = folder.path() + "/two";
    expect_report("train --game plane5:k=4 --positions 1 --threads 1 --out " + one, R"({"positions": 3072})");
    expect_report("train --game plane5:k=4 --positions 1 --threads 3 --out " + two, R"({"positions": 3072})");
    EXPECT_EQ(text_in(one), text_in(two));
    const nlohmann::json barely_guided = solved("--game plane:w=6,h=5,k=4 --weights " + one);
    EXPECT_EQ(barely_guided.at("result"), "X");
    EXPECT_GT(barely_guided.at("nodes"), solved("--game plane:w=6,h=5,k=4").at("nodes"));
    expect_refused("solve --game gomoku --weights " + one, "for this kind of game");
    expect_refused("train --game plane:w=2,h=2,k=2 --out " + one, "too easy");
}

}  // namespace
}  // namespace zermelo::test
