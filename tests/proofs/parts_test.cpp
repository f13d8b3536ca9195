// Proofs in several parts, and joins that are forged.

#include <gmock/gmock.h>

#include "support/catalogue.hpp"
#include "support/oracle.hpp"
#include "support/proofs.hpp"

namespace zermelo::test {
namespace {

using proof::Claim;
using testing::HasSubstr;
using Parts = std::vector<PlainProof>;

constexpr Claim win_for_x{Player::x, true};

std::string file_of(const Parts& parts) {
    std::string file;
    for (const PlainProof& part : parts) file += part.file();
    return file;
}

class Join : public testing::Test {
protected:
    // X forks by cell 3, and then has the winning cells 2 and 6.
    static constexpr const char* before_fork = "XX./.OO/...";
    static constexpr const char* fork = "XX./XOO/...";

    static PlainProof statement(const std::string& position, Player mover, Claim claim) {
        return {{make_game("plane3")->spec(), "", position, mover, {claim}}, {}};
    }
    static PlainProof fork_part(Claim claim = win_for_x) {
        return {{"", "", fork, Player::o, {claim}}, {step::threat, 2, step::play + 6}};
    }
    static PlainProof top(Claim claim = win_for_x, std::uint64_t back = 1) {
        return {{"", "", before_fork, Player::x, {claim}}, {step::play + 3, step::lemma, back}};
    }
    static std::string said_of(Parts parts) {
        const proof::Header& last = parts.back().header;
        parts.insert(parts.begin(), statement(last.position, last.mover, last.claims.front()));
        return checker_says(file_of(parts));
    }
};

TEST_F(Join, OfPartsWrittenByHandIsAccepted) {
    EXPECT_EQ(said_of({fork_part(), top()}), "X");
    EXPECT_EQ(said_of({fork_part({Player::x, true, 2}), top({Player::x, true, 3})}), "X");
    EXPECT_EQ(said_of({fork_part({Player::x, true, 2}), top()}), "X");
}

TEST_F(Join, NeedsALemmaThatImpliesTheClaim) {
    const auto is_unfounded = HasSubstr("part 3 cites a lemma that part 2 does not show");
    EXPECT_THAT(said_of({fork_part({Player::x, true, 3}), top({Player::x, true, 3})}), is_unfounded);
    EXPECT_THAT(said_of({fork_part(), top({Player::x, true, 9})}), is_unfounded);
    EXPECT_THAT(said_of({fork_part({Player::o, false, 2}), top({Player::o, false, 4})}), is_unfounded);
    EXPECT_THAT(said_of({fork_part({Player::o, false}), top()}), is_unfounded);
    PlainProof elsewhere = top();
    elsewhere.numbers.front() = step::play + 8;
    EXPECT_THAT(said_of({fork_part(), elsewhere}), is_unfounded);
}

// The same stones are a win for whoever is to move.
TEST_F(Join, TellsTheSideToMove) {
    const PlainProof first{{"", "", "XX./OO./...", Player::x, {win_for_x}}, {step::play + 2}};
    const PlainProof second{{"", "", "XX./OO./...", Player::o, {win_for_x}}, {step::lemma, 1}};
    EXPECT_THAT(said_of({first, second}), HasSubstr("does not show"));
    EXPECT_THAT(checker_says(file_of({statement("XX./OO./...", Player::o, win_for_x), first})),
                HasSubstr("it ends before"));
}

TEST_F(Join, TakesNoLemmaFromAnUnfinishedOrFalsePart) {
    PlainProof part = fork_part();
    part.header.lemma_nodes = 0;
    part.numbers.pop_back();
    EXPECT_THAT(said_of({part, top()}), HasSubstr("does not show"));
    part.numbers.push_back(step::play + 4);
    EXPECT_THAT(said_of({part, top()}), HasSubstr("of part 2"));
    EXPECT_THAT(said_of({fork_part(), top(win_for_x, 2)}), HasSubstr("that part 1 does not show"));
}

TEST_F(Join, KeepsALemmaFromWithinAPartOnlyWhileThePositionStays) {
    const PlainProof whole{{"", "", before_fork, Player::x, {win_for_x}, {}, 0},
                           {step::play + 3, step::threat, 2, step::play + 6}};
    EXPECT_EQ(said_of({whole, top()}), "X");
    EXPECT_THAT(said_of({whole, fork_part(), top(win_for_x, 2)}),
                HasSubstr("part 4 cites a lemma that part 2 does not"));
    PlainProof own = top();
    own.numbers = {step::lemma, 2};
    EXPECT_EQ(said_of({whole, fork_part(), own}), "X");
}

TEST_F(Join, FollowsAnyChainOfCitationsForAReplySlow) {
    const Claim soon{Player::x, true, 2};
    std::string file = statement(fork, Player::o, win_for_x).file() + fork_part(soon).file();
    const std::string link = PlainProof{{"", "", fork, Player::o, {soon}}, {step::lemma, 1}}.file();
    for (int i = 0; i < 30'000; ++i) file += link;
    file += PlainProof{{"", "", fork, Player::o, {win_for_x}}, {step::lemma, 1}}.file();
    EXPECT_EQ(open_proof(file).check(std::array<Move, 1>{2}).advice.at(0).move, 6);
}

TEST_F(Join, IsNeverCircular) {
    PlainProof own = fork_part();
    for (const std::uint64_t back : {0, 2}) {
        own.numbers = {step::lemma, back};
        EXPECT_THAT(said_of({own}), HasSubstr("not an earlier one"));
    }
}

// X wins, so the claim is false. A position that is left for later is known at once, but the part ends before it is
// shown.
TEST_F(Join, TakesNoLemmaThatRestsOnAPositionLeftForLater) {
    const Claim holds{Player::x, false};
    const PlainProof unfinished{{"", "", fork, Player::o, {holds}, {}, 0}, {step::later, step::play + 2}};
    const PlainProof citing{{"", "", fork, Player::o, {holds}}, {step::lemma, 1}};
    EXPECT_THAT(said_of({unfinished, citing}), HasSubstr("does not show"));
}

TEST_F(Join, KeepsToTheFirstPartsGame) {
    PlainProof other = fork_part();
    other.header.game = make_game("torus3")->spec();
    EXPECT_THAT(said_of({other, top()}), HasSubstr("another proof"));
    other = fork_part();
    other.header.position = "XXX/XX./...";
    EXPECT_THAT(said_of({other, top()}), HasSubstr("in part 2, its position is none of its game"));
    EXPECT_THAT(checker_says(prove("plane3", solvers::Goal::win).file() + "\n"), HasSubstr("no part of a proof"));
}

class ProofInParts : public testing::Test {
protected:
    std::string file_for(const Position& position, solvers::Goal goal, solvers::PartSizes sizes) {
        const std::unique_ptr<solvers::Search> search = make_search(*game_, {});
        return proof_file(*search, position, solve(*search, position, goal).proved,
                          {.memory = 1 << 24, .sizes = sizes});
    }

    std::unique_ptr<Game> game_ = make_game("connect4:w=4,h=4");
    Position start_ = game_->start(std::nullopt);
};

TEST_F(ProofInParts, IsNotMuchLargerThanInOne) {
    const checker::Conclusion one = open_proof(file_for(start_, solvers::Goal::value, {})).check();
    const checker::Conclusion many = open_proof(file_for(start_, solvers::Goal::value, {20, 4})).check();
    EXPECT_EQ(one.parts, 1);
    EXPECT_GT(many.parts, 5);
    EXPECT_EQ(names_of(many.possible), "draw");
    EXPECT_LT(many.nodes, 2 * one.nodes);
}

TEST_F(ProofInParts, IsCutBeforeTheRoomForLemmasRunsOut) {
    const std::unique_ptr<Game> game = make_game("connect4:w=5,h=4");
    const Position start = game->start(std::nullopt);
    const std::unique_ptr<solvers::Search> search = make_search(*game, {});
    const std::string file = proof_file(*search, start, solve(*search, start, solvers::Goal::win).proved,
                                        {.memory = 1 << 15, .sizes = {1'000'000, 2}});
    const Parts parts = parts_of(file);
    ASSERT_GT(parts.size(), 1);
    EXPECT_GT(parts.back().header.lemma_nodes, parts.front().header.lemma_nodes);
    EXPECT_EQ(checker_says(file), "draw O");
}

TEST_F(ProofInParts, IsRefusedWithAnyByteDamagedOrAnyEndMissing) {
    const std::string file = file_for(start_, solvers::Goal::win, {20, 4});
    for (std::size_t i = 0; i < file.size(); i += 3) {
        std::string damaged = file;
        damaged[i] = static_cast<char>(damaged[i] ^ 1 << i % 8);
        EXPECT_THAT(checker_says(damaged), HasSubstr("refused")) << i;
    }
    for (Parts parts = parts_of(file); parts.pop_back(), !parts.empty();)
        EXPECT_THAT(checker_says(file_of(parts)), HasSubstr("it ends before"));
}

TEST_F(ProofInParts, ThatIsForgedIsAcceptedOnlyIfTrue) {
    std::mt19937 random(3);
    Oracle oracle(*game_);
    int refused = 0;
    for (int round = 0; round < 600; ++round) {
        const Position position = random_endgame(*game_, random, 2000);
        Parts parts = parts_of(file_for(position, solvers::Goal::distance, {2, 1}));
        if (parts.size() < 3) continue;
        const auto later = parts.begin() + 1 + static_cast<std::ptrdiff_t>(random() % (parts.size() - 1));
        const auto change_claims = [&](const auto& change) {
            for (PlainProof& part : parts) {
                if (&part == &parts.front() || &part >= &*later) std::ranges::for_each(part.header.claims, change);
            }
        };
        switch (round % 5) {
            case 0: parts.erase(later); break;
            case 1: later->numbers.clear(); break;
            case 2: change_claims([](Claim& claim) { claim.wins = !claim.wins; }); break;
            case 3: change_claims([](Claim& claim) { claim.attacker = opponent(claim.attacker); }); break;
            default:
                change_claims(
                    [](Claim& claim) { claim.plies = std::clamp(claim.plies, 2, 50) + (claim.wins ? -2 : 2); });
        }
        if (checker_says(file_of(parts)).starts_with("refused")) {
            ++refused;
            continue;
        }
        for (const Claim claim : parts.front().header.claims)
            EXPECT_EQ(oracle.value(position).wins(claim.attacker, claim.plies), claim.wins)
                << parts.front().header.position;
    }
    EXPECT_GT(refused, 50);
}

}  // namespace
}  // namespace zermelo::test
