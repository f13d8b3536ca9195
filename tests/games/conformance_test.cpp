// The contract of Rules and its hooks, on every game.

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "support/catalogue.hpp"
#include "support/oracle.hpp"
#include "zermelo/detail/expansion.hpp"
#include "zermelo/detail/knowledge.hpp"
#include "zermelo/detail/move_list.hpp"
#include "zermelo/detail/notation.hpp"
#include "zermelo/detail/symmetry.hpp"

namespace zermelo::test {
namespace {

class Conformance : public testing::TestWithParam<std::string> {
protected:
    std::vector<Position> sample() {
        std::vector<Position> positions;
        while (positions.size() < 150) {
            for (const Position& position : random_game(*game, random)) positions.push_back(position);
        }
        return positions;
    }

    std::vector<Move> moves_of(const Position& position) const {
        std::vector<Move> moves;
        game->moves(position, moves);
        return moves;
    }

    // Calls `check` on unfinished positions that the oracle can solve, under many questions and switches.
    void for_each_question(const std::function<void(const Position&, Question)>& check) {
        for (int round = 0; round < 12; ++round) {
            for (Position position = random_endgame(*game, random, 600); !game->outcome(position);) {
                SCOPED_TRACE(game->write_position(position));
                for (const int plies : {1, 2, 3, 4, 5, 6, Question::unlimited}) {
                    for (const Player attacker : {Player::x, Player::o}) {
                        check(position, {attacker, plies});
                        check(position, {attacker, plies, static_cast<Switches>(random())});
                    }
                }
                const std::vector<Move> moves = moves_of(position);
                position = game->play(position, moves[random() % moves.size()]);
            }
        }
    }

    std::unique_ptr<Game> game = make_game(GetParam());
    Oracle oracle{*game};
    std::mt19937 random{1};
};

TEST_P(Conformance, TheSpecReadsBackAsItself) { EXPECT_EQ(make_game(game->spec())->spec(), game->spec()); }

TEST_P(Conformance, MovesAscendAndEndWithTheGame) {
    for (const Position& position : sample()) {
        const std::vector<Move> moves = moves_of(position);
        EXPECT_EQ(moves.empty(), game->outcome(position).has_value());
        EXPECT_EQ(std::ranges::adjacent_find(moves, std::greater_equal()), moves.end());
    }
}

TEST_P(Conformance, PositionsAndMovesReadBackAsThemselves) {
    for (const Position& position : sample()) {
        const std::string text = game->write_position(position);
        const Position read = game->read_position(text, std::nullopt);
        ASSERT_EQ(game->key(read), game->key(position)) << text;
        EXPECT_EQ(game->outcome(read), game->outcome(position)) << text;
        EXPECT_EQ(game->knowledge().search_key(read, {}), game->knowledge().search_key(position, {})) << text;
        const std::vector<Move> moves = moves_of(position);
        ASSERT_EQ(moves_of(read), moves) << text;
        if (moves.empty()) continue;
        const Move move = moves[random() % moves.size()];
        EXPECT_EQ(game->notation().read_move(position, game->write_move(move)), move) << text;
    }
}

TEST_P(Conformance, DifferentPositionsHaveDifferentKeys) {
    std::map<AnyKey, std::string> texts;
    const std::vector<Position> positions = sample();
    for (std::size_t i = 0; i < positions.size(); i += 1 + moves_of(positions[i]).size() / 10) {
        for (const Move move : moves_of(positions[i])) {
            const Position next = game->play(positions[i], move);
            const std::string text = game->write_position(next);
            ASSERT_EQ(texts.emplace(game->key(next), text).first->second, text);
        }
    }
}

TEST_P(Conformance, AClassHasOneRepresentativeThatPlaysAlike) {
    const std::unique_ptr<detail::Symmetry> symmetry = game->knowledge().symmetry(game->start(std::nullopt));
    EXPECT_EQ(symmetry == nullptr, GetParam() == "boxes" || GetParam() == "heaps");
    if (!symmetry) return;
    for (const Position& position : random_game(*game, random)) {
        const Position chosen = symmetry->representative(position);
        EXPECT_EQ(game->key(symmetry->representative(chosen)), game->key(chosen));
        EXPECT_EQ(game->outcome(game->read_position(game->write_position(chosen), std::nullopt)),
                  game->outcome(position));
        EXPECT_EQ(moves_of(chosen).size(), moves_of(position).size());
    }
}

TEST_P(Conformance, HooksClaimOnlyWhatIsTrueAndKeepAMoveThatWorks) {
    detail::Expansion<AnyKey> expansion;
    for_each_question([&](const Position& position, Question question) {
        game->knowledge().expand(position, question, expansion);
        const bool attacking = game->to_move(position) == question.attacker;
        bool gets_its_way = false;
        for (const auto& child : expansion.children) {
            ASSERT_EQ(std::ranges::count(moves_of(position), child.move), 1);
            const bool wins =
                oracle.value(game->play(position, child.move)).wins(question.attacker, question.next().plies);
            ASSERT_NE(child.numbers.verdict(), verdict_of(!wins)) << child.move << " in " << question.plies;
            gets_its_way = gets_its_way || wins == attacking;
        }
        ASSERT_EQ(gets_its_way, oracle.value(position).wins(question.attacker, question.plies) == attacking);
    });
}

TEST_P(Conformance, PositionsWithOneSearchKeyHaveOneValue) {
    std::map<AnyKey, std::pair<Value, Player>> values;
    const std::function<void(const Position&, int)> check = [&](const Position& position, int depth) {
        if (game->outcome(position)) return;
        const std::pair value{oracle.value(position), game->to_move(position)};
        ASSERT_EQ(values.emplace(game->knowledge().search_key(position, {}), value).first->second, value)
            << game->write_position(position);
        if (depth == 0) return;
        for (const Move move : moves_of(position)) check(game->play(position, move), depth - 1);
    };
    for (int round = 0; round < 10; ++round) check(random_endgame(*game, random, 1000), 3);
    EXPECT_FALSE(values.empty());
}

// Every width of bitboard, full to its last bit or not; and groups that are listed or too large to be.
INSTANTIATE_TEST_SUITE_P(, Conformance,
                         testing::Values("plane3", "torus3", "plane4", "torus:w=4,h=3,k=3", "plane:w=5,h=2,k=5",
                                         "plane:w=8,h=4,k=5", "plane8:k=7", "torus9:k=8", "plane12:k=10",
                                         "torus17:k=13", "plane:w=1,h=5,k=2", "projective4:k=3,rule=misere",
                                         "klein4:rule=maker-breaker", "connect4",
                                         "cylinder:w=9,h=8,k=6,rule=maker-breaker,gravity=true",
                                         "cube:n=3,d=3,gravity=true", "hexagonal:n=3,k=4,rule=misere,gravity=true",
                                         "ultimate", "ultimate:rules=codingame", "ultimate:rules=playable", "boxes",
                                         "heaps"),
                         [](const auto& named) { return test_name(named.param); });

}  // namespace
}  // namespace zermelo::test
