// What a search proves, the checker accepts; and its strategy keeps the claim.

#include <gmock/gmock.h>

#include "proof/prover.hpp"
#include "support/catalogue.hpp"
#include "support/oracle.hpp"
#include "support/proofs.hpp"
#include "zermelo/detail/knowledge.hpp"
#include "zermelo/detail/move_list.hpp"

namespace zermelo::test {
namespace {

using solvers::Goal;

class ProofsOf : public testing::TestWithParam<const char*> {
protected:
    // Plays one claim's strategy against random moves. The oracle must find the claim true all the way.
    void play_by(const std::string& file, std::size_t index, Position position) {
        const PlainProof plain = parts_of(file).front();
        proof::Claim claim = plain.header.claims[index];
        std::vector<Move> played;
        for (; !game_->outcome(position) && claim.plies > 0; claim = claim.next()) {
            std::vector<Move> moves;
            game_->moves(position, moves);
            Move move = moves[random_() % moves.size()];
            if (game_->to_move(position) == claim.prover()) {
                api::OpenProof opened = open_proof(file);
                const checker::Advice advice = opened.check(played).advice.at(index);
                ASSERT_EQ(advice.followed, played.size());
                move = opened.move_of(advice.move.value(), position);
            }
            played.push_back(move);
            position = game_->play(position, move);
            ASSERT_EQ(oracle_.value(position).wins(claim.attacker, claim.next().plies), claim.wins)
                << plain.header.position << ", then " << detail::write_moves(*game_, played);
        }
    }

    void expect_accepted(const solvers::SearchOptions& options, Goal goal, std::size_t memory) {
        const Position position = random_endgame(*game_, random_, 300);
        const std::unique_ptr<solvers::Search> search = make_search(*game_, options);
        const solvers::Proved proved = solve(*search, position, goal).proved;
        EXPECT_EQ(checker_says(proof_file(*search, position, proved, {.memory = memory})), names_of(proved.possible))
            << game_->write_position(position);
    }

    std::unique_ptr<Game> game_ = make_game(GetParam());
    Oracle oracle_{*game_};
    std::mt19937 random_{20};
};

TEST_P(ProofsOf, EverySolverAndGoalAreAccepted) {
    for (const solvers::Solver solver : fast_solvers) {
        expect_accepted({.solver = solver}, Goal::win, 1 << 20);
        expect_accepted({.solver = solver, .threads = 3, .grain = 2}, Goal::distance, 1 << 20);
    }
    expect_accepted({.game_switches = 0}, Goal::value, 1 << 20);
}

TEST_P(ProofsOf, WhatBothTablesHaveForgottenAreAccepted) {
    for (const Goal goal : {Goal::value, Goal::distance}) expect_accepted({.memory = 4096}, goal, 1024);
}

TEST_P(ProofsOf, RandomPositionsAreStrategiesSlow) {
    for (int round = 0; round < 8; ++round) {
        const Position position = random_endgame(*game_, random_, 6000);
        const std::unique_ptr<solvers::Search> search = make_search(*game_, {.solver = fast_solvers[round % 3]});
        const PlainProof plain =
            prove(*search, position, solve(*search, position, round % 2 == 0 ? Goal::value : Goal::distance).proved);
        for (std::size_t i = 0; i < 3 * plain.header.claims.size(); ++i) play_by(plain.file(), i / 3, position);
    }
}

TEST_P(ProofsOf, ManyPartsAreJoinedAndAreStrategies) {
    for (int round = 0; round < 6; ++round) {
        const Position position = random_endgame(*game_, random_, 1000);
        const std::unique_ptr<solvers::Search> search = make_search(*game_, {.memory = round < 4 ? 1U << 20 : 4096});
        const solvers::Proved proved = solve(*search, position, round % 2 == 0 ? Goal::value : Goal::distance).proved;
        const solvers::PartSizes sizes{.positions = 1 + random_() % 12, .lemma_nodes = 1 + random_() % 3};
        const std::string file = proof_file(*search, position, proved, {.memory = 1 << 20, .sizes = sizes});
        ASSERT_EQ(checker_says(file), names_of(proved.possible)) << game_->write_position(position);
        for (std::size_t i = 0; i < open_proof(file).header().claims.size(); ++i) play_by(file, i, position);
    }
}

INSTANTIATE_TEST_SUITE_P(, ProofsOf,
                         testing::Values("plane3", "torus3", "plane4", "torus4", "plane:w=5,h=3,k=5",
                                         "klein:w=4,h=3,k=4,rule=maker-breaker", "plane4:rule=maker-breaker",
                                         "mobius3:rule=misere", "plane:w=4,h=3,k=3,rule=misere", "connect4:w=4,h=4",
                                         "cylinder:w=4,h=3,k=3,gravity=true,rule=misere",
                                         "torus:w=4,h=3,k=4,gravity=true,rule=maker-breaker", "plane9:k=9",
                                         "plane12:k=12", "ultimate", "ultimate:rules=codingame",
                                         "ultimate:rules=playable", "nim:heaps=2-3-4", "dots-and-boxes:w=2,h=1",
                                         "wild3", "cylinder4:shape=fatty,rule=misere", "plane:w=7,h=2,k=3,exact=true",
                                         "plane5:k=4", "plane5:k=4,rule=maker-breaker", "random14:seed=3"),
                         [](const auto& named) { return test_name(named.param); });

// These go through many symmetries, of a listed group and of a vast one, and end in witnesses.
TEST(ProofStrategy, HoldsTheDrawFromAnEmptyBoardSlow) {
    std::mt19937 random(5);
    for (const char* spec : {"torus4", "plane:w=5,h=4,k=4", "plane:w=5,h=3,k=5,rule=misere", "connect4:w=4,h=4",
                             "plane5:k=4", "plane6:k=5"}) {
        const std::string file = prove(spec, Goal::value).file();
        const std::unique_ptr<Game> game = make_game(spec);
        for (int round = 0; round < 20; ++round) {
            // The first claim is that X cannot win, and the second that O cannot.
            const Player attacker = round % 2 == 0 ? Player::x : Player::o;
            std::vector<Move> played;
            Position position = game->start(std::nullopt);
            for (std::vector<Move> moves; game->moves(position, moves), !moves.empty();) {
                api::OpenProof opened = open_proof(file);
                const checker::Advice advice = opened.check(played).advice.at(index(attacker));
                ASSERT_EQ(advice.move.has_value(), game->to_move(position) != attacker);
                played.push_back(advice.move ? opened.move_of(*advice.move, position) : moves[random() % moves.size()]);
                position = game->play(position, played.back());
            }
            EXPECT_NE(game->outcome(position), win_for(attacker)) << spec << ": " << detail::write_moves(*game, played);
        }
    }
}

// Against every sequence of the opponent's moves.
void expect_claim_is_kept(const Game& game, const PlainProof& proof, const std::string& file, std::size_t claim,
                          const Position& position, std::vector<Move> played) {
    if (const std::optional<Outcome> outcome = game.outcome(position)) {
        EXPECT_TRUE(proof.header.claims[claim].is_met_by(*outcome))
            << proof.header.position << ", then " << detail::write_moves(game, played);
        return;
    }
    std::vector<Move> moves;
    game.moves(position, moves);
    if (game.to_move(position) == proof.header.claims[claim].prover())
        moves = {static_cast<Move>(open_proof(file).check(played).advice.at(claim).move.value())};
    played.emplace_back();
    for (const Move move : moves) {
        played.back() = move;
        expect_claim_is_kept(game, proof, file, claim, game.play(position, move), played);
    }
}

// A move of the defender's may put lines out of its reach, or spoil them, and is no lighter for that.
TEST(ProofStrategy, AvoidsEveryLineInMisereEndgames) {
    for (const auto& [board, text] :
         {std::pair("plane:w=4,h=3,k=3", "XO../O.X./X.O."), {"plane:w=7,h=2,k=3,exact=true", ".XXO..X/OOXO..."}}) {
        const std::unique_ptr<Game> game = make_game(board + std::string(",rule=misere"));
        const Position position = game->read_position(text, std::nullopt);
        const std::unique_ptr<solvers::Search> search = make_search(*game, {.solver = solvers::Solver::alphabeta});
        const PlainProof proof = prove(*search, position, solve(*search, position, Goal::value).proved);
        for (std::size_t claim = 0; claim < proof.header.claims.size(); ++claim)
            expect_claim_is_kept(*game, proof, proof.file(), claim, position, {});
    }
}

// By potential, by pairs with either side's last move, and by mirroring for a draw and for a win.
TEST(ProofStrategy, KeepsItsClaimInMisereSlow) {
    std::mt19937 random(5);
    for (const char* board : {"plane5:k=5", "plane:w=7,h=4,k=5", "cylinder:w=4,h=6,k=5", "plane6:shape=fatty",
                              "plane5:shape=fatty", "torus:w=6,h=5,k=3", "mobius:w=7,h=3,k=4"}) {
        const std::string spec = board + std::string(",rule=misere");
        const PlainProof proof = prove(spec, Goal::value);
        const std::string file = proof.file();
        const std::unique_ptr<Game> game = make_game(spec);
        for (std::size_t round = 0; round < 40; ++round) {
            const std::size_t claim = round % proof.header.claims.size();
            std::vector<Move> played;
            Position position = game->start(std::nullopt);
            for (std::vector<Move> moves; game->moves(position, moves), !moves.empty();) {
                const checker::Advice advice = open_proof(file).check(played).advice.at(claim);
                // The opponent puts off its own line as long as it can.
                std::vector<Move> safe = moves;
                std::erase_if(safe, [&](Move move) { return game->outcome(game->play(position, move)).has_value(); });
                const std::vector<Move>& choices = safe.empty() ? moves : safe;
                played.push_back(advice.move ? static_cast<Move>(*advice.move) : choices[random() % choices.size()]);
                position = game->play(position, played.back());
            }
            EXPECT_TRUE(proof.header.claims[claim].is_met_by(game->outcome(position).value()))
                << spec << ": " << detail::write_moves(*game, played);
        }
    }
}

// The opponent blocks where it can, so that the sequences are played out.
TEST(ProofStrategy, WinsThroughSequencesOfThreatsSlow) {
    std::mt19937 random(5);
    for (const char* spec : {"plane6:k=4", "torus5:k=4", "plane5:k=4,rule=maker-breaker"}) {
        const std::string file = prove(spec, Goal::value).file();
        const std::unique_ptr<Game> game = make_game(spec);
        for (int round = 0; round < 30; ++round) {
            std::vector<Move> played;
            Position position = game->start(std::nullopt);
            for (std::vector<Move> moves; game->moves(position, moves), !moves.empty();) {
                api::OpenProof opened = open_proof(file);
                const checker::Advice advice = opened.check(played).advice.front();
                const std::vector<Move> blocks = game->knowledge().blocking_moves(position).value_or(moves);
                if (!blocks.empty()) moves = blocks;
                played.push_back(advice.move ? opened.move_of(*advice.move, position) : moves[random() % moves.size()]);
                position = game->play(position, played.back());
            }
            EXPECT_EQ(game->outcome(position), Outcome::x_wins) << spec << ": " << detail::write_moves(*game, played);
        }
    }
}

void expect_label_is_proved(const std::string& spec, const std::string& text, Goal goal, const std::string& label) {
    const std::unique_ptr<Game> game = make_game(spec);
    const bool is_move_list = spec.starts_with("ultimate") && text.find(';') == std::string::npos;
    const Position position = is_move_list ? after(*game, text) : game->read_position(text, std::nullopt);
    const std::unique_ptr<solvers::Search> search = make_search(*game, {});
    const solvers::Proved proved = solve(*search, position, goal).proved;
    EXPECT_EQ(checker_says(proof_file(*search, position, proved, {.memory = 1 << 24})), label) << spec << " " << text;
}

TEST(ProofsOfLabels, OfLinePositionsSlow) {
    for (const auto& row : read_rows("line-positions.tsv"))
        expect_label_is_proved(row[0], row[1], Goal::distance, row[2]);
}

TEST(ProofsOfLabels, OfUltimatePositionsSlow) {
    for (const auto& row : read_rows("ultimate-rule-sets.tsv"))
        expect_label_is_proved(row[0], row[1], Goal::value, row[2]);
    for (const auto& row : read_rows("ultimate-values.tsv"))
        expect_label_is_proved("ultimate", row[0], Goal::value, row[1]);
}

TEST(ProofsOfLabels, WhereThePeerIsWrongSlow) {
    int wrong = 0;
    for (const auto& row : read_rows("../../experiments/positions/ultimate-benchmark.tsv")) {
        if (row[2] == "-" || row[2] == row[1]) continue;
        const std::string mover = row[0].substr(0, 1);
        const std::string others = mover == "X" ? "draw O" : "X draw";
        expect_label_is_proved("ultimate", row[0], Goal::win, row[1] == "yes" ? mover : others);
        ++wrong;
    }
    EXPECT_EQ(wrong, 4);
}

// Without its table, the prover would have to search at each of its own moves. Techniques are off, since a position
// that one of them has answered is in no table.
TEST(Prover, TakesMostMovesFromTheTableOfEverySolverSlow) {
    const std::unique_ptr<Game> game = make_game("connect4:w=5,h=4");
    const Position start = game->start(std::nullopt);
    for (const solvers::Solver solver : fast_solvers) {
        const std::unique_ptr<solvers::Search> search = make_search(*game, {.solver = solver, .game_switches = 0});
        const auto claims = solvers::claims_of(*game, start, solve(*search, start, solvers::Goal::value).proved);
        solvers::Budget budget;
        const std::uint64_t nodes = solvers::write_proof(*search, start, {"", "", "", Player::x, claims}, {1 << 24},
                                                         budget, [](std::string_view /*bytes*/) {})
                                        .value();
        EXPECT_LT(budget.nodes(), nodes / 20) << name(solver);
    }
}

}  // namespace
}  // namespace zermelo::test
