// Proofs with zones, written by hand. Each forgery would be accepted by a checker that lacked one rule.

#include <gmock/gmock.h>

#include "support/catalogue.hpp"
#include "support/proofs.hpp"

namespace zermelo::test {
namespace {

using testing::HasSubstr;
using Numbers = std::vector<std::uint64_t>;

Numbers joined(const std::vector<Numbers>& parts) {
    Numbers all;
    for (const Numbers& part : parts) all.insert(all.end(), part.begin(), part.end());
    return all;
}

// X takes `cell`, which makes two winning cells.
Numbers fork(std::uint64_t cell, std::uint64_t blocked, std::uint64_t winning) {
    return {step::play + cell, step::threat, blocked, step::play + winning};
}

// O is to move. The board is a rule file's, whose cells are those of the position.
std::string said_of_zones(const std::string& lines, const std::string& position, const Numbers& numbers,
                          const std::string& rule = "normal", proof::Claim claim = {Player::x, true}) {
    const std::string rules = "cells = " + std::to_string(position.size()) + "\nlines = " + lines + "\n";
    return checker_says(
        PlainProof{{rule == "normal" ? "board.toml" : "board.toml:rule=" + rule, rules, position, Player::o, {claim}},
                   joined({{step::zones}, numbers})}
            .file());
}

// With a stone on 0, X has two forks that share no cell: at 1 and at 4.
const std::string two_forks = "[0,1,2], [0,1,3], [0,4,5], [0,4,6]";
const Numbers by_two_forks =
    joined({{step::pass}, fork(1, 2, 3), {step::reply, 1}, fork(4, 5, 6), {step::cover, 2, 0, 1}});

TEST(ZoneForgery, AProofWrittenByHandIsAccepted) {
    EXPECT_EQ(said_of_zones("[" + two_forks + "]", "X........", by_two_forks), "X");
    EXPECT_EQ(said_of_zones("[" + two_forks + "]", "X........", by_two_forks, "maker-breaker"), "X");
    EXPECT_EQ(said_of_zones("[" + two_forks + "]", "X........", by_two_forks, "normal", {Player::o, false, 3}),
              "X draw O");
}

TEST(ZoneForgery, AReplyInTheZoneIsLeftOut) {
    for (const Numbers& cover : {Numbers{step::cover, 1, 0}, {step::cover, 0}})
        EXPECT_THAT(said_of_zones("[" + two_forks + "]", "X........", joined({{step::pass}, fork(1, 2, 3), cover})),
                    HasSubstr("neither refuted nor covered"));
}

// O takes 7 and then wins at 8.
TEST(ZoneForgery, ALineOfTheDefendersIsForgotten) {
    EXPECT_THAT(said_of_zones("[" + two_forks + ", [7,8]]", "X........", by_two_forks),
                HasSubstr("neither refuted nor covered"));
    EXPECT_THAT(said_of_zones("[" + two_forks + ", [7]]", "X........", by_two_forks),
                HasSubstr("the opponent wins first"));
}

// X's quiet move on 0 wins after a pass, and after O's reply there its quiet move on 10 does. But a reply on a line
// of three lets O make a threat in time, which only the promoted zones show. Breaker has no such threat.
TEST(ZoneForgery, ZonesAreNotPromoted) {
    const std::string forks = "[0,1,2], [0,1,3], [0,4,5], [0,4,6], [10,11,12], [10,11,13], [10,14,15], [10,14,16]";
    const Numbers other_forks =
        joined({{step::pass}, fork(11, 12, 13), {step::reply, 11}, fork(14, 15, 16), {step::cover, 2, 0, 1}});
    const Numbers steps = joined({{step::pass, step::play + 0},
                                  by_two_forks,
                                  {step::reply, 0, step::play + 10},
                                  other_forks,
                                  {step::cover, 2, 0, 1}});
    const std::string empty(17, '.');
    EXPECT_EQ(said_of_zones("[" + forks + "]", empty, steps, "maker-breaker"), "X");
    EXPECT_THAT(said_of_zones("[" + forks + "]", empty, steps), HasSubstr("neither refuted nor covered"));
}

// The symmetry swaps the forks. So the pass's proof really uses the fork at 4, and so does the reply's.
TEST(ZoneForgery, ZonesAreNotMappedBack) {
    const Numbers swap{step::symmetry, 0, 0, 4, 5, 6, 1, 2, 3, 7, 8};
    const auto said_after = [&](std::uint64_t reply, const Numbers& refutation) {
        return said_of_zones(
            "[" + two_forks + "]", "X........",
            joined({{step::pass}, swap, fork(1, 2, 3), {step::reply, reply}, refutation, {step::cover, 2, 0, 1}}));
    };
    EXPECT_EQ(said_after(4, fork(1, 2, 3)), "X");
    EXPECT_THAT(said_after(1, fork(4, 5, 6)), HasSubstr("neither refuted nor covered"));
}

TEST(ZoneForgery, AStepThatCannotStandThere) {
    const auto said = [](const Numbers& numbers) { return said_of_zones("[" + two_forks + "]", "X........", numbers); };
    EXPECT_THAT(said({step::known}), HasSubstr("not proved"));
    EXPECT_THAT(said({step::threat, 1}), HasSubstr("completes no line"));
    EXPECT_THAT(said({step::play + 1}), HasSubstr("the other side's"));
    EXPECT_THAT(said({step::pass, step::pass}), HasSubstr("the other side's"));
    EXPECT_THAT(said({step::reply, 0}), HasSubstr("illegal"));
    EXPECT_THAT(said({step::cover, 0}), HasSubstr("neither refuted nor covered"));
    EXPECT_THAT(said(joined({{step::pass}, fork(1, 2, 3), {step::cover, 1, 1}})), HasSubstr("out of range"));
}

TEST(ZoneForgery, ARuleOrAClaimUnderWhichTheyDoNotHold) {
    const std::string lines = "[" + two_forks + "]";
    EXPECT_THAT(said_of_zones(lines, "X........", by_two_forks, "misere"), HasSubstr("do not hold under this rule"));
    EXPECT_THAT(said_of_zones(lines, "X........", by_two_forks, "maker-breaker", {Player::o, true}),
                HasSubstr("do not hold under this rule"));
    EXPECT_THAT(said_of_zones(lines, "X........", by_two_forks, "normal", {Player::x, true, 2}), HasSubstr("no limit"));
    const std::unique_ptr<Game> ultimate = make_game("ultimate");
    const proof::Header header{
        ultimate->spec(), "", ultimate->write_position(ultimate->start(std::nullopt)), Player::x, {{Player::x, true}}};
    EXPECT_THAT(checker_says(PlainProof{header, {step::zones}}.file()), HasSubstr("no zones"));
}

}  // namespace
}  // namespace zermelo::test
