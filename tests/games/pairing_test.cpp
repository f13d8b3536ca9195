// The search for pairs. Its witnesses are checked in proofs/witness_test.cpp.

#include "line/pairing.hpp"

#include <gmock/gmock.h>

#include "line/line_rules.hpp"
#include "support/catalogue.hpp"
#include "zermelo/detail/game_of.hpp"

namespace zermelo::test {
namespace {

using Refutations = std::vector<std::tuple<Cell, std::optional<Cell>, std::vector<std::uint16_t>>>;

template <class Lines>
Refutations refutations_over(const games::OpenLines<128>& lines) {
    Refutations found;
    games::Pairing<128, Lines> pairing(lines, games::whole_line / 2, {});
    EXPECT_FALSE(pairing.find());
    pairing.refute(lines.gaps(), [&](Cell attack) { found.emplace_back(attack, pairing.block(), pairing.cells()); });
    return found;
}

// Or else the nodes of a search would depend on the processor.
TEST(Pairing, FindsTheSamePairsWithEveryKindOfLineSet) {
    const std::unique_ptr<Game> game = make_game("plane9:shape=snaky,rule=maker-breaker");
    Position position = game->start(std::nullopt);
    for (const Move move : {30, 40, 8, 22, 50, 58}) position = game->play(position, move);
    const games::OpenLines<128> lines(dynamic_cast<const GameOf<games::LineRules<128>>&>(*game).rules().table(),
                                      position.as<games::LineState<128>>(), Player::x);
    const Refutations expected = refutations_over<games::Bitboard<256>>(lines);
    ASSERT_GT(expected.size(), 3);
    EXPECT_EQ(refutations_over<games::Bitboard<512>>(lines), expected);
    if (!games::has_vector_popcount()) return;
    EXPECT_EQ(refutations_over<games::VectorLines<256>>(lines), expected);
    EXPECT_EQ(refutations_over<games::VectorLines<512>>(lines), expected);
}

}  // namespace
}  // namespace zermelo::test
