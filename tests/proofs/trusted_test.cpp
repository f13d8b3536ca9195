// Proofs that cite a plugin's hooks.

#include <fmt/format.h>

#include "support/catalogue.hpp"
#include "support/experiments.hpp"
#include "support/proofs.hpp"

namespace zermelo::test {
namespace {

class TrustedProof : public testing::Test {
protected:
    static std::string loading(const std::string& name) { return " --plugin \"" ZERMELO_EXAMPLES "/" + name + ".so\""; }

    std::string solving(const std::string& options) const {
        return "solve --threads 1 --proof \"" + path + "\" " + options;
    }
    std::string verifying(const std::string& options) const { return "verify \"" + path + "\" " + options; }
    static nlohmann::json answer_to(const std::string& command) {
        return nlohmann::json::parse(run(command + " --json").out);
    }

    ScratchFolder folder;
    std::string path = folder.path() + "/proof";
};

TEST_F(TrustedProof, IsFarSmallerAndNamesWhatItTrusts) {
    const std::string game = "--game hex4" + loading("hex");
    const int plain = answer_to(solving(game)).at("proof_nodes");
    expect_report(verifying(loading("hex")), R"({"valid": true, "result": "X", "trusted": []})");
    EXPECT_LT(100 * answer_to(solving(game + " --trust-hooks --without ordering")).at("proof_nodes").get<int>(), plain);
    expect_report(verifying(loading("hex")),
                  R"({"valid": true, "result": "X", "trusted": ["connections", "fill-in", "symmetry"]})");
    EXPECT_THAT(run(verifying(loading("hex"))).out,
                testing::HasSubstr("the hooks of these techniques: connections, fill-in"));
}

TEST_F(TrustedProof, SaysWhenItsResultRestsOnThereBeingNoDraws) {
    run(solving("--game domineering5 --trust-hooks" + loading("domineering")));
    EXPECT_THAT(run(verifying(loading("domineering"))).out,
                testing::HasSubstr("declaration that the game has no draws"));
}

TEST_F(TrustedProof, ShowsWhatTheSearchHasFoundForEachGoalAndSolver) {
    for (const auto& [name, options] : {std::pair{"hex", "hex5"},
                                        {"hex", "hex3 --goal distance"},
                                        {"domineering", "domineering5"},
                                        {"domineering", "domineering4 --goal distance"},
                                        {"breakthrough", "breakthrough:w=3,h=5"},
                                        {"othello", "othello4 --goal score"},
                                        {"othello", "othello4 --goal score --without endgame"},
                                        {"dots-and-boxes", "dots-and-boxes2 --goal score"},
                                        {"nim", "nim"}}) {
        for (const char* solver : {"", "--solver pns", "--solver dfpn"}) {
            const nlohmann::json solved =
                answer_to(solving(fmt::format("--trust-hooks --game {} {}", options, solver)) + loading(name));
            const nlohmann::json verified = answer_to(verifying(loading(name)));
            for (const char* field : {"result", "plies", "score"})
                EXPECT_EQ(verified.value(field, nlohmann::json()), solved.value(field, nlohmann::json()))
                    << options << verified;
        }
    }
}

TEST_F(TrustedProof, IsOnlyAsTrueAsTheHooksAndAPlainOneIsNotWrittenOnFalseOnes) {
    const std::string game = "--game broken:flaw=wrong-answer --position X7" + plugin_option("broken");
    expect_refused(solving(game + " --moves 1"), "unsound");
    expect_report(solving(game + " --moves 1 --trust-hooks"), R"({"result": "O"})");
    expect_report(verifying(plugin_option("broken")),
                  R"({"valid": true, "trusted": ["thirds", "pruning", "merging"]})");
}

TEST_F(TrustedProof, IsRejectedUnlessTheHooksSayWhatItCites) {
    const auto hooks = static_cast<std::uint64_t>(proof::Step::hooks);
    // After b2, X is connected to both edges.
    const auto says = [&](const std::string& position, Player mover, bool x_wins, std::vector<std::string> trusted) {
        return checker_says(
            PlainProof{{"hex:n=3", "", position, mover, {{Player::x, x_wins}}, std::move(trusted)}, {hooks}}.file());
    };
    EXPECT_EQ(says("O:.../.X./...", Player::o, true, {"connections"}), "X");
    EXPECT_EQ(says("X:.../.../...", Player::x, true, {"connections"}), "X");
    EXPECT_THAT(says("O:.../.X./...", Player::o, true, {}), testing::HasSubstr("none is named as trusted"));
    EXPECT_THAT(says("O:.../.X./...", Player::o, true, {"ordering"}), testing::HasSubstr("ends before"));
    EXPECT_THAT(says("O:.../.X./...", Player::o, true, {"magic"}), testing::HasSubstr("no technique"));
    EXPECT_THAT(says("O:.../.X./...", Player::o, false, {"connections"}), testing::HasSubstr("do not say"));
    EXPECT_THAT(says("X:.../.../...", Player::x, false, {"connections"}), testing::HasSubstr("do not say"));
    EXPECT_THAT(checker_says(PlainProof{
                    {"plane:w=3,h=3,k=3", "", ".../.../...", Player::x, {{Player::o, false}}, {"threats"}},
                    {hooks}}.file()),
                testing::HasSubstr("no technique of a plugin"));
}

TEST_F(TrustedProof, GivesOnlyRepliesThatKeepTheWin) {
    const std::string game = "--game domineering:w=4,h=5 --to-move O" + loading("domineering");
    run(solving(game + " --trust-hooks --without safe-moves"));
    EXPECT_THAT(run(verifying(loading("domineering"))).out, testing::Not(testing::HasSubstr("no draws")));
    const std::string first = answer_to(verifying("--moves \"\"" + loading("domineering"))).at("reply");
    int replies = 0;
    const nlohmann::json analysis = answer_to("analyze --goal value --moves " + first + ' ' + game);
    for (const nlohmann::json& move : analysis.at("moves")) {
        const std::string moves = first + ',' + move.at("move").get<std::string>();
        const nlohmann::json reply = answer_to(verifying("--moves " + moves + loading("domineering"))).at("reply");
        if (reply.is_null()) continue;
        expect_report(fmt::format("solve --without all --moves {},{} {}", moves, reply.get<std::string>(), game),
                      R"({"result": "O"})");
        ++replies;
    }
    EXPECT_GT(replies, 5);
}

TEST_F(TrustedProof, IsNamedWhenAPlainProofBlowsUpSlow) {
    const Finished finished = run(solving("--game hex6 --time-limit 5" + loading("hex")));
    EXPECT_EQ(finished.exit_code, 3);
    EXPECT_THAT(finished.err, testing::HasSubstr("--trust-hooks"));
    expect_refused("solve --trust-hooks --game hex3" + loading("hex"), "needs --proof");
}

}  // namespace
}  // namespace zermelo::test
