// `solve --within N`.

#include "support/catalogue.hpp"
#include "support/oracle.hpp"
#include "support/reports.hpp"
#include "support/scratch_folder.hpp"

namespace zermelo::test {
namespace {

TEST(Within, AgreesWithTheOracleAndHasALineThatEndsInTime) {
    for (const char* spec :
         {"torus3", "plane3:rule=maker-breaker", "torus3:rule=misere", "connect4:w=3,h=3,k=3", "boxes"}) {
        const std::unique_ptr<Game> game = make_game(spec);
        const auto search = make_search(*game, {});
        Oracle oracle(*game);
        std::mt19937 random(1);
        for (int plies = 0; plies < 11; ++plies) {
            for (const Position& position : random_game(*game, random)) {
                solvers::Budget budget;
                const solvers::Result result = solvers::solve(*search, position, {solvers::Goal::value, plies}, budget);
                const std::optional<bool> wins = result.proved.wins_within(game->to_move(position), plies);
                ASSERT_EQ(wins, oracle.value(position).wins(game->to_move(position), plies))
                    << spec << " " << game->write_position(position) << " " << plies;
                if (wins == false) continue;
                Position end = position;
                for (const Move move : result.line) end = game->play(end, move);
                EXPECT_EQ(game->outcome(end), win_for(game->to_move(position)));
                EXPECT_LE(std::ssize(result.line), plies);
            }
        }
    }
}

// X wins the 3×3 torus in 7 plies.
TEST(Within, WritesAProofOfAYesAndOfANo) {
    const ScratchFolder folder;
    const std::string proof = folder.path() + "/within.proof";
    expect_report("solve --game torus3 --within 7 --proof " + proof,
                  R"({"within": 7, "wins": true, "result": "X", "plies": null})");
    expect_report("verify " + proof, R"({"valid": true, "within": 7, "wins": true, "result": "X"})");
    expect_report("solve --game torus3 --within 6 --proof " + proof,
                  R"({"wins": false, "result": null, "stopped": null, "best_move": null})");
    expect_report("verify " + proof, R"({"valid": true, "within": 6, "wins": false, "result": null})");
    expect_report("solve --game torus3 --within 9 --goal distance --proof " + proof, R"({"wins": true, "plies": 7})");
    expect_report("verify " + proof, R"({"valid": true, "plies": 7})");
}

TEST(Within, NeverTakesALimitForANo) {
    const Finished stopped = run("solve --game plane6:k=4 --within 11 --node-limit 3 --json");
    EXPECT_EQ(stopped.exit_code, 3);
    EXPECT_EQ(nlohmann::json::parse(stopped.out).at("wins"), nlohmann::json());
    EXPECT_THAT(run("solve --game plane6:k=4 --within 11 --node-limit 3").out,
                testing::HasSubstr("It is unknown whether X wins within 11 plies."));
}

TEST(Within, AnswersEachPuzzleOfABatch) {
    const Finished finished = run("solve --game plane3 --within 3 --batch - --csv", "XX./OO./...\nXO./.../...\n");
    EXPECT_THAT(finished.out,
                testing::AllOf(testing::HasSubstr("to_move,wins,"), testing::HasSubstr("XX./OO./...,X,true,X,"),
                               testing::HasSubstr("XO./.../...,X,false,,")));
    expect_refused("solve --game plane3 --within 1001", "--within");
}

}  // namespace
}  // namespace zermelo::test
