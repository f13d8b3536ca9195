// The zone search, on boards that are small enough for the oracle.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "catalog/zones_definition.hpp"
#include "support/catalogue.hpp"
#include "support/oracle.hpp"
#include "support/proofs.hpp"
#include "support/reports.hpp"
#include "support/scratch_folder.hpp"

namespace zermelo::test {
namespace {

using SmallRules = games::LineRules<32>;
using SmallBoard = games::ZoneBoard<32>;
using SmallCells = SmallBoard::Cells;
using SmallWorker = solvers::ZoneWorker<SmallBoard>;

const GameOf<SmallRules>& small_game(const Game& game) { return dynamic_cast<const GameOf<SmallRules>&>(game); }

std::string random_plain_game(int cells, int seed) {
    return fmt::format("random{}:seed={},rule={}", cells, seed, seed % 4 == 0 ? "maker-breaker" : "normal");
}

// Tries every harmless set of at most three extra stones.
class ZoneTester {
public:
    ZoneTester(const Game& game, Oracle& oracle, Player attacker, const SmallBoard::Zones& zones)
        : rules_(small_game(game).rules()), oracle_(oracle), attacker_(attacker), zones_(zones) {}

    // Returns how many sets it has tried.
    int expect_wins(SmallRules::State state, const SmallCells& extra = {}, Cell from = 0) {
        EXPECT_EQ(oracle_.value(Position::of(state)).outcome, win_for(attacker_)) << rules_.write_position(state);
        int tried = 1;
        for (Cell cell = from; cell < rules_.cells() && extra.count() < 3; ++cell) {
            const SmallCells more = extra | SmallCells::of(cell);
            const auto is_within = [&](int i) { return (more & zones_.levels[i]).count() <= i; };
            if (state.taken().has(cell) || !is_within(0) || !is_within(1) || !is_within(2)) continue;
            SmallRules::State next = state;
            next.mover = opponent(attacker_);
            next = rules_.play(next, cell);
            EXPECT_FALSE(next.has_line) << rules_.write_position(next);
            next.mover = state.mover;
            tried += expect_wins(next, more, cell + 1);
        }
        return tried;
    }

private:
    const SmallRules& rules_;
    Oracle& oracle_;
    Player attacker_;
    SmallBoard::Zones zones_;
};

class RandomZones : public testing::TestWithParam<int> {
protected:
    // The search alone is exact, and each win survives the stones that its zones allow.
    static void test_seeds(int count) {
        int with_extra_stones = 0;
        for (int seed = GetParam() * count; seed < (GetParam() + 1) * count && !HasFailure(); ++seed) {
            SCOPED_TRACE(seed);
            const std::unique_ptr<Game> game = make_game(random_plain_game(8 + seed % 3, seed));
            const SmallRules& rules = small_game(*game).rules();
            Oracle oracle(*game);
            std::mt19937 random(seed);
            solvers::ZoneTable<SmallCells> table(seed % 5 == 0 ? 4096 : 1 << 20, false);
            SmallWorker worker(SmallBoard(rules), table, solvers::shipped_cell_network(solvers::ShippedWeights::zones),
                               false);
            for (const Position& position : random_game(*game, random)) {
                for (const Player attacker : {Player::x, Player::o}) {
                    if (game->outcome(position) || !rules.table().counts_for(attacker)) continue;
                    const bool attacker_moves = game->to_move(position) == attacker;
                    worker.board().set(position, attacker);
                    if (attacker_moves && worker.board().winning_cells(0).any()) continue;
                    solvers::Budget budget;
                    solvers::Meter meter(budget);
                    const auto found = worker.represented([&](const auto* /*symmetry*/) {
                        return worker.search_root(attacker_moves, meter, solvers::without_end);
                    });
                    ASSERT_EQ(found.is_won(), oracle.value(position).outcome == win_for(attacker))
                        << game->write_position(position);
                    if (found.is_won())
                        with_extra_stones += ZoneTester(*game, oracle, attacker, found.zones)
                                                 .expect_wins(position.as<SmallRules::State>()) -
                                             1;
                }
            }
        }
        EXPECT_GT(with_extra_stones, count);
    }
};

TEST_P(RandomZones, AFewHoldAgainstExtraStones) { test_seeds(10); }
TEST_P(RandomZones, SlowThousandsHoldAgainstExtraStones) { test_seeds(500); }

INSTANTIATE_TEST_SUITE_P(, RandomZones, testing::Range(0, 4));

// The proof's own moves must win against random ones.
void expect_strategy_wins(const Game& game, Position position, const std::string& file, Player winner,
                          std::mt19937& random) {
    std::vector<Move> played;
    std::vector<Move> legal;
    while (game.moves(position, legal), !legal.empty()) {
        const bool is_winners_turn = game.to_move(position) == winner;
        played.push_back(is_winners_turn ? static_cast<Move>(open_proof(file).check(played).advice.at(0).move.value())
                                         : legal[random() % legal.size()]);
        ASSERT_THAT(legal, testing::Contains(played.back()));
        position = game.play(position, played.back());
    }
    EXPECT_EQ(game.outcome(position), win_for(winner));
}

TEST(ZoneProofs, SlowAreAcceptedAndPlayedEvenIfTheTableForgets) {
    int with_zones = 0;
    for (int seed = 0; seed < 60 && !HasFailure(); ++seed) {
        const std::unique_ptr<Game> game = make_game(random_plain_game(18 + seed % 6, seed));
        SCOPED_TRACE(game->spec());
        std::mt19937 random(seed);
        const Position position = random_game(*game, random)[random() % 3];
        // Without its techniques, the exact search leaves more to the zones.
        const auto search = catalog::zone_search_of(
            small_game(*game), {.memory = std::size_t{1} << (seed % 3 == 0 ? 18 : 24), .game_switches = 0});
        solvers::Budget budget({.nodes = 20'000});
        const solvers::Proved proved = evaluate(*search, position, solvers::Goal::value, budget).proved;
        if (!proved.outcome() || proved.outcome() == Outcome::draw) continue;
        const PlainProof proof = prove(*search, position, proved, seed % 2 == 0 ? 8192 : 1 << 20);
        ASSERT_EQ(checker_says(proof.file()), names_of(proved.possible));
        with_zones += std::ranges::count(proof.numbers, static_cast<std::uint64_t>(proof::Step::cover)) != 0 ? 1 : 0;
        for (int round = 0; round < 3; ++round)
            expect_strategy_wins(*game, position, proof.file(), winner(*proved.outcome()), random);
    }
    EXPECT_GT(with_zones, 8);
}

TEST(ZoneTable, KeepsCostsOfAnySizeWithTheirFrontiers) {
    solvers::ZoneTable<SmallCells> table(1 << 16, false);
    const auto key = table.key_of({SmallCells::of(1), SmallCells::of(2)}, true);
    for (const solvers::Cost cost : {1.0F, 1000.0F, 1e20F, solvers::largest_cost}) {
        for (const std::uint32_t frontier : {1U, 12345U, solvers::most_work}) {
            table.leave(key, {.cost = cost, .work = 12345, .frontier = frontier});
            solvers::Finding<SmallCells> found;
            ASSERT_TRUE(table.find(key, found));
            EXPECT_NEAR(found.cost / cost, 1, 0.001);
            EXPECT_EQ(found.work, 12345);
            EXPECT_NEAR(found.frontier, frontier, frontier / 64.0);
        }
    }
    table.leave(key, {.cost = solvers::hopeless});
    solvers::Finding<SmallCells> found;
    ASSERT_TRUE(table.find(key, found));
    EXPECT_EQ(found.cost, solvers::hopeless);
}

// Only a proof may make a cost hopeless, or nothing.
TEST(ZoneCosts, SaturateAndNeverVanish) {
    using solvers::largest_cost;
    EXPECT_EQ(solvers::plus(largest_cost, largest_cost), largest_cost);
    EXPECT_EQ(solvers::scaled(largest_cost, solvers::largest_log), largest_cost);
    EXPECT_EQ(solvers::scaled(solvers::hopeless, -64), solvers::hopeless);
    EXPECT_EQ(solvers::cost_of(-1000), 1);
    EXPECT_EQ(solvers::scaled(24, -3 * 64), 3);
    EXPECT_EQ(solvers::log_of(1536), 10 * 64 + 32);
}

TEST(Ranking, GoesByScoreAndThenByCellAndSkipsWhatIsTried) {
    const std::array<std::int32_t, 6> scores{5, -2'000'000'000, 7, 5, 2'000'000'000, 6};
    SmallCells untried;
    for (const Cell cell : {0, 1, 2, 3, 4, 5}) untried.add(cell);
    solvers::Ranking<SmallCells> ranking;
    ranking.rank(untried, scores.data());
    untried &= ~SmallCells::of(5);
    std::vector<Move> order;
    while (untried.any()) order.push_back(ranking.take_best(untried));
    EXPECT_THAT(order, testing::ElementsAre(4, 2, 0, 3, 1));
}

TEST(ZoneBoard, FindsTheMiddle) {
    const auto middle_of = [](const std::string& spec) {
        const std::unique_ptr<Game> game = make_game(spec);
        return SmallBoard(small_game(*game).rules()).middle();
    };
    EXPECT_EQ(middle_of("plane5:k=3"), SmallCells::of(12));
    EXPECT_EQ(middle_of("torus5:k=3").count(), 25);
}

// Breaker may hold a whole line, which would end the game for an attacker.
TEST(ZoneBoard, CountsNoLinesForBreaker) {
    const std::unique_ptr<Game> game = make_game("plane4:k=3,rule=maker-breaker");
    SmallBoard board(small_game(*game).rules());
    const Position position = after(*game, "a1 a4 d1 b4 c2 c4");
    EXPECT_FALSE(board.has_lines(Player::o));
    EXPECT_TRUE(board.has_lines(Player::x));
    board.set(position, Player::x);
    EXPECT_FALSE(board.winning_cells(1).any());
}

// Allis (1994) has X win from the empty board, and here O has all but passed twice.
TEST(Gomoku, IsWonWithAProofAfterTwoFarReplies) {
    const ScratchFolder folder;
    const std::string file = folder.path() + "/gomoku.proof";
    const Finished solved =
        run("solve --game gomoku --moves h8,a1,h9,a15 --threads 1 --node-limit 100000 --json --proof " + file);
    expect_fields(nlohmann::json::parse(solved.out), R"({"result": "X", "line_complete": true})");
    expect_report("verify " + file, R"({"valid": true, "result": "X", "nodes": )" +
                                        nlohmann::json::parse(solved.out).at("proof_nodes").dump() + "}");
    expect_report("solve --game gomoku --moves h8,a1,h9,a15,g9 --goal win --node-limit 100000 --proof " + file,
                  R"({"stopped": null})");
    expect_report("verify " + file, R"({"valid": true, "possible": ["X", "draw"]})");
    expect_report("solve --game gomoku --moves h8,a1,h9,a15 --node-limit 300 --without passes", R"({"result": null})",
                  3);
}

}  // namespace
}  // namespace zermelo::test
