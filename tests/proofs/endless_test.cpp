// Proofs about games with cycles.

#include <gmock/gmock.h>

#include "support/catalogue.hpp"
#include "support/proofs.hpp"
#include "support/value_iteration.hpp"

namespace zermelo::test {
namespace {

using testing::HasSubstr;

PlainProof proof_by_table(const Game& game, const Position& position) {
    const auto search = make_search(game, {.solver = solvers::Solver::retrograde});
    return prove(*search, position, solve(*search, position, solvers::Goal::distance).proved);
}

TEST(EndlessProof, IsAcceptedOnEverySurface) {
    std::mt19937 random(1);
    int draws = 0;
    for (const char* spec : {"morris:step=any", "morris:board=cylinder4,k=3,men=2", "morris:board=mobius,w=4,h=2",
                             "morris:board=klein4,men=1", "morris:board=projective4,men=1,k=3",
                             "morris:board=cube2,men=1", "morris:board=hexagonal,n=2", "vanishing:board=torus3,keep=2",
                             "vanishing:w=4,h=2", "quixo3", "plane3", "connect4:w=4,h=2"}) {
        const std::unique_ptr<Game> game = make_game(spec);
        const ValueIteration truth(*game);
        for (int round = 0; round < 4; ++round) {
            const Position& position = truth.positions()[round == 0 ? 0 : random() % truth.positions().size()];
            const Outcome outcome = truth.value(position).outcome;
            EXPECT_EQ(checker_says(proof_by_table(*game, position).file()), name(outcome))
                << spec << ' ' << game->write_position(position);
            draws += outcome == Outcome::draw ? 1 : 0;
        }
    }
    EXPECT_GT(draws, 15);
}

// One man each on 4×1. X steps from 0 to 1 and back, and O from 3 to 2 and back, unless they lock each other in.
std::string said_of_shuttle(proof::Claim claim, const std::vector<std::uint64_t>& numbers) {
    return checker_says(
        PlainProof{{make_game("morris:w=4,h=1,men=1")->spec(), "", "X..O", Player::x, {claim}}, numbers}.file());
}

TEST(EndlessProof, APositionThatIsLeftForLaterMustBeShownByItsMoves) {
    const proof::Claim no_win{Player::x, false};
    EXPECT_THAT(said_of_shuttle(no_win, {step::later}), HasSubstr("ends before"));
    EXPECT_THAT(said_of_shuttle(no_win, {step::later, step::known}), HasSubstr("left for later has no moves"));
    EXPECT_THAT(said_of_shuttle(no_win, {step::later, step::later}), HasSubstr("left for later has no moves"));
    EXPECT_THAT(said_of_shuttle(no_win, {step::later, step::replies, step::known}), HasSubstr("not proved"));
}

TEST(EndlessProof, EndlessPlayShowsNoWinAndNoLimit) {
    EXPECT_THAT(said_of_shuttle({Player::o, true}, {step::later}), HasSubstr("endless play does not meet the claim"));
    EXPECT_THAT(said_of_shuttle({Player::x, false, 9}, {step::later}),
                HasSubstr("endless play does not meet the claim"));
}

TEST(EndlessProof, NoChangeOfOneNumberProvesWhatIsFalse) {
    const std::unique_ptr<Game> game = make_game("morris:step=any");
    const PlainProof good = proof_by_table(*game, game->start(std::nullopt));
    std::mt19937 random(1);
    // After this opening X wins, so the same steps cannot show a draw, however they are changed.
    const Position won = after(*game, "4 1");
    ASSERT_EQ(ValueIteration(*game).value(won).outcome, Outcome::x_wins);
    PlainProof moved = proof_by_table(*game, after(*game, "4 0"));
    ASSERT_EQ(checker_says(moved.file()), "draw");
    moved.header.position = game->write_position(won);
    for (int round = 0; round < 200; ++round) {
        PlainProof forged = round % 2 == 0 ? moved : good;
        forged.header.position = moved.header.position;
        forged.numbers[random() % forged.numbers.size()] = random() % 32;
        ASSERT_THAT(checker_says(forged.file()), testing::StartsWith("refused"));
    }
}

}  // namespace
}  // namespace zermelo::test
