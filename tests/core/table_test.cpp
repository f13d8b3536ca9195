#include "zermelo/detail/table.hpp"

#include <gtest/gtest.h>

#include "zermelo/position.hpp"

namespace zermelo::test {
namespace {

using detail::Table;

constexpr std::size_t mebibyte = std::size_t{1} << 20;
constexpr ProofNumbers missing{77, 77};
constexpr ProofNumbers yes = ProofNumbers::of(Verdict::yes);
constexpr ProofNumbers no = ProofNumbers::of(Verdict::no);

ProofNumbers find(const Table& table, const Key<2>& key, Question question = {}) {
    ProofNumbers numbers = missing;
    table.find({key.data(), table.hash(key.data())}, question, numbers);
    return numbers;
}

void store(Table& table, const Key<2>& key, ProofNumbers numbers, Question question = {}, std::uint64_t work = 1) {
    table.store({key.data(), table.hash(key.data())}, question, numbers, work);
}

TEST(Table, AnEqualHashIsNoHit) {
    Table table(mebibyte, 2, false);
    const Key<2> stored{1, 2};
    table.store({stored.data(), 42}, {}, yes, 1);
    for (const Key<2>& other : {Key<2>{0, 2}, Key<2>{1, 3}}) {
        ProofNumbers numbers = missing;
        table.find({other.data(), 42}, {}, numbers);
        EXPECT_EQ(numbers, missing);
    }
}

TEST(Table, AHintIsNeverTakenForNumbersAndDisplacesNone) {
    Table table(mebibyte, 2, false);
    const Key<2> key{1, 2};
    const Table::Address address{key.data(), table.hash(key.data())};
    table.store(address, {Player::x, 9}, yes, 1, -5);
    EXPECT_EQ(table.hint(address, Player::x), -5);
    EXPECT_EQ(find(table, key, {Player::x, 3}), missing);
    store(table, key, {3, 4}, {Player::x, 3});
    table.store(address, {Player::x, 7}, yes, 1, 6);
    EXPECT_EQ(table.hint(address, Player::x), std::nullopt);
    EXPECT_EQ(find(table, key, {Player::x, 3}), (ProofNumbers{3, 4}));
}

TEST(Table, KeepsTheAttackersApart) {
    Table table(mebibyte, 2, false);
    store(table, {1, 2}, yes, {Player::x});
    EXPECT_EQ(find(table, {1, 2}, {Player::x}), yes);
    EXPECT_EQ(find(table, {1, 2}, {Player::o}), missing);
}

TEST(Table, AnAnswerBoundsOtherPlyLimitsOnOneSideOnly) {
    Table table(mebibyte, 2, false);
    store(table, {1, 2}, yes, {Player::x, 9});
    store(table, {1, 2}, no, {Player::x, 5});
    EXPECT_EQ(find(table, {1, 2}, {Player::x, 4}), no);
    EXPECT_EQ(find(table, {1, 2}, {Player::x, 5}), no);
    EXPECT_EQ(find(table, {1, 2}, {Player::x, 6}), missing);
    EXPECT_EQ(find(table, {1, 2}, {Player::x, 8}), missing);
    EXPECT_EQ(find(table, {1, 2}, {Player::x, 9}), yes);
    EXPECT_EQ(find(table, {1, 2}), yes);

    store(table, {3, 4}, yes);
    EXPECT_EQ(find(table, {3, 4}, {Player::x, 1000}), missing);
}

TEST(Table, ProofNumbersBelongToOneQuestionAndNeverHideAnAnswer) {
    Table table(mebibyte, 2, false);
    store(table, {1, 2}, {3, 4}, {Player::x, 7});
    EXPECT_EQ(find(table, {1, 2}, {Player::x, 7}), (ProofNumbers{3, 4}));
    EXPECT_EQ(find(table, {1, 2}, {Player::x, 6}), missing);
    store(table, {1, 2}, no, {Player::x, 7});
    store(table, {1, 2}, {5, 6}, {Player::x, 7});
    EXPECT_EQ(find(table, {1, 2}, {Player::x, 7}), no);
}

TEST(Table, ForgetsItsNumbersAndKeepsItsAnswers) {
    Table table(mebibyte, 2, false);
    store(table, {1, 1}, {3, 4});
    store(table, {2, 2}, no, {Player::x, 5});
    store(table, {2, 2}, {3, 4});
    const Key<2> won{3, 3};
    table.store({won.data(), table.hash(won.data())}, {}, yes, 1, 7);
    table.forget_numbers();
    EXPECT_EQ(find(table, {1, 1}), missing);
    EXPECT_EQ(find(table, {2, 2}), missing);
    EXPECT_EQ(find(table, {2, 2}, {Player::x, 5}), no);
    EXPECT_EQ(find(table, won), yes);
    EXPECT_EQ(table.hint({won.data(), table.hash(won.data())}, Player::x), 7);
}

TEST(Table, EvictsTheLeastWork) {
    Table table(1, 2, false);  // one bucket
    store(table, {0, 0}, yes, {}, 1000);
    for (std::uint64_t i = 1; i < 100; ++i) store(table, {i, 0}, no);
    EXPECT_EQ(find(table, {0, 0}), yes);
    EXPECT_EQ(find(table, {99, 0}), no);
}

TEST(Table, CountsVisitorsAndSparesTheirEntry) {
    Table table(1, 2, true);  // one bucket
    const Key<2> key{0, 0};
    const Table::Address address{key.data(), table.hash(key.data())};
    const auto visitors = [&] {
        ProofNumbers numbers;
        return table.find(address, {}, numbers);
    };
    table.enter(address, {}, {3, 4});
    table.enter(address, {}, {3, 4});
    for (std::uint64_t i = 1; i < 100; ++i) store(table, {i, 0}, no, {}, 1000);
    EXPECT_EQ(find(table, key), (ProofNumbers{3, 4}));
    store(table, key, {5, 6});
    for (const int expected : {2, 1, 0, 0}) {
        EXPECT_EQ(visitors(), expected);
        table.leave(address, {}, {5, 6}, 1, std::nullopt);
    }
}

TEST(Table, GrowsInsideItsCapAndKeepsItsEntries) {
    constexpr std::uint32_t entries = 100000;
    Table table(5 * mebibyte, 2, false);
    EXPECT_EQ(table.bytes(), mebibyte);
    for (std::uint32_t i = 1; i <= entries; ++i) store(table, {i, 7}, {i, 1}, {}, i % 100 == 0 ? 1000 : 1);
    EXPECT_EQ(table.bytes(), 5 * mebibyte);
    for (std::uint32_t i = 1; i <= entries; ++i) {
        const ProofNumbers found = find(table, {i, 7});
        ASSERT_TRUE(found == (ProofNumbers{i, 1}) || (found == missing && i % 100 != 0)) << i;
    }
}

TEST(Table, MayGrowOnlyForEntriesThatSaveWork) {
    Table table(64 * mebibyte, 2, false);
    table.grow_only_for(8);
    for (std::uint32_t i = 1; i <= 200000; ++i) store(table, {i, 7}, yes, {}, i % 1000 == 0 ? 8 : 7);
    EXPECT_EQ(table.bytes(), mebibyte);
    for (std::uint32_t i = 1000; i <= 200000; i += 1000) ASSERT_EQ(find(table, {i, 7}), yes) << i;
    // An entry counts when its work has risen so far, and only once: these would take two thirds of 1 MiB.
    for (std::uint32_t i = 1; i <= 22000; ++i) {
        for (const std::uint64_t work : {1, 8, 100}) store(table, {i, 8}, yes, {}, work);
    }
    EXPECT_EQ(table.bytes(), 2 * mebibyte);
}

TEST(Table, ClearForgetsAllEvenWhenItsGenerationComesRoundAgain) {
    Table table(mebibyte, 2, false);
    store(table, {1, 2}, yes);
    for (int i = 0; i < 70000; ++i) {
        table.clear();
        ASSERT_EQ(find(table, {1, 2}), missing) << i;
    }
}

}  // namespace
}  // namespace zermelo::test
