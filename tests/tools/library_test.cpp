// The shared library, through its public headers alone.

#include <gmock/gmock.h>

#include <future>
#include <thread>

#include "support/scratch_folder.hpp"
#include "zermelo/zermelo.hpp"

namespace zermelo {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Library, SolvesAGameByItsSpec) {
    const Solution solution = solve("torus3", {.goal = "distance", .solver = "pns", .threads = 1});
    EXPECT_EQ(solution.game, "torus:w=3,h=3,k=3");
    EXPECT_EQ(solution.result, Outcome::x_wins);
    EXPECT_EQ(solution.plies, 7);
    EXPECT_EQ(solution.line.size(), 7);
    EXPECT_EQ(solution.stopped, "");
}

TEST(Library, TakesAPositionAndMoves) {
    const Solution solution = solve("plane3", {.position = "X../O../...", .moves = "4 1", .to_move = Player::o});
    EXPECT_EQ(solution.position, "XX./OO./...");
    EXPECT_EQ(solution.to_move, Player::o);
    EXPECT_EQ(solution.result, Outcome::o_wins);
}

TEST(Library, GivesNoResultAtALimit) {
    const Solution solution = solve("ultimate", {.node_limit = 100, .without = {"all"}});
    EXPECT_EQ(solution.result, std::nullopt);
    EXPECT_EQ(solution.possible.size(), 3);
    EXPECT_EQ(solution.stopped, "nodes");
}

TEST(Library, LoadsAPluginAgainAndAgain) {
    const SolveOptions options{.plugins = {ZERMELO_EXAMPLES "/nim.so"}};
    EXPECT_EQ(solve("nim:heaps=1-2-3", options).result, Outcome::o_wins);
    EXPECT_EQ(solve("nim:heaps=1-2-4", options).result, Outcome::x_wins);
}

TEST(Library, ThrowsErrorOnBadInput) {
    EXPECT_THAT([] { solve("tours3"); }, ThrowsMessage<Error>(HasSubstr("Did you mean \"torus\"?")));
    EXPECT_THAT([] { solve("torus3", {.solver = "magic"}); }, ThrowsMessage<Error>(HasSubstr("unknown solver")));
    EXPECT_THAT([] { solve("torus3", {.threads = -1}); }, ThrowsMessage<Error>(HasSubstr("threads is -1")));
    EXPECT_THAT([] { solve("torus3", {.memory = 512}); }, ThrowsMessage<Error>(HasSubstr("512 bytes")));
    EXPECT_THAT([] { solve("torus3", {.time_limit = -1}); }, ThrowsMessage<Error>(HasSubstr("time_limit")));
}

TEST(Library, KeepsTheSignatureAndTheOrderOfMembersOfItsFirstRelease) {
    Solution (*const function)(std::string_view, const SolveOptions&) = solve;
    const SolveOptions options{"X../O../...", "4 1", Player::o, "distance", "pns", 1, 1 << 25, 5.0, 1000, {"all"}, {}};
    EXPECT_EQ(std::async(solve, "plane3", options).get().plies, 1);
    EXPECT_EQ(function("plane3", options).best_move, "5");
}

TEST(Library, WritesChecksAndPlaysAProof) {
    const test::ScratchFolder folder;
    const Solution solution = solve("torus3", {.goal = "distance", .proof = folder.path() + "/p"});
    const Verification verification = verify(solution.proof, {.moves = ""});
    EXPECT_TRUE(verification.valid);
    EXPECT_EQ(verification.plies, 7);
    EXPECT_EQ(verification.nodes, solution.proof_nodes);
    EXPECT_EQ(solve("torus3", {.moves = verification.reply, .goal = "distance"}).plies, 6);
    EXPECT_THAT(verify(solution.proof, {.game = "plane3"}).reason, HasSubstr("another game"));
    std::filesystem::resize_file(solution.proof, solution.proof_bytes.value() - 1);
    EXPECT_FALSE(verify(solution.proof).valid);
}

TEST(Library, ReportsProgressOnTheCallersThreadStopsAndGoesOnFromACheckpoint) {
    const test::ScratchFolder folder;
    for (const std::string solver : {"alphabeta", "pns", "dfpn"}) {
        std::stop_source stop;
        SolveOptions options{
            .solver = solver, .threads = 3, .checkpoint = folder.path() + "/" + solver, .stop = stop.get_token()};
        options.progress = [&, caller = std::this_thread::get_id()](const Progress& progress) {
            EXPECT_EQ(std::this_thread::get_id(), caller);
            EXPECT_EQ(progress.possible.size(), 3);
            if (progress.nodes > 0) stop.request_stop();
        };
        const Solution stopped = solve("ultimate", options);
        EXPECT_EQ(stopped.stopped, "signal");
        EXPECT_EQ(solve("ultimate", {.node_limit = 1, .checkpoint = stopped.checkpoint}).earlier_nodes, stopped.nodes);
    }
}

TEST(Library, WhatProgressThrowsReachesTheCaller) {
    const auto give_up = [](const Progress& /*progress*/) { throw std::domain_error("enough"); };
    EXPECT_THROW(solve("ultimate", {.threads = 2, .progress = give_up}), std::domain_error);
    EXPECT_THROW(analyze("ultimate", {.moves = "ee", .progress = give_up, .review = true}), std::domain_error);
    EXPECT_THROW(count("ultimate", {.progress = give_up, .perft = 40}), std::domain_error);
    EXPECT_THROW(lines("ultimate", {.progress = give_up}), std::domain_error);
    EXPECT_THROW(solve_many("ultimate", {"ee", "aa"}, {.progress = give_up}), std::domain_error);
}

TEST(Library, AFileThatCannotBeWrittenDoesNotCostTheResult) {
    const test::ScratchFolder folder;
    std::stop_source stop;
    const auto take_folder_away = [&](const Progress& /*progress*/) {
        std::filesystem::remove_all(folder.path());
        stop.request_stop();
    };
    try {
        solve("ultimate", {.checkpoint = folder.path() + "/c", .stop = stop.get_token(), .progress = take_folder_away});
        FAIL();
    } catch (const SaveError& error) {
        EXPECT_THAT(error.what(), HasSubstr("cannot write"));
        EXPECT_GT(error.solution.nodes, 0);
        EXPECT_EQ(error.solution.checkpoint, "");
    }
}

TEST(Library, AnalysesReviewsAndEvaluates) {
    std::string best;
    for (const MoveValue& value : analyze("plane3", {.moves = "4"}).moves) best += value.best ? value.move : "";
    EXPECT_EQ(best, "0268");
    const std::vector<ReviewedMove> review = analyze("plane3", {.moves = "4 1", .review = true}).review;
    EXPECT_EQ(review.at(0).mistake, false);
    EXPECT_EQ(review.at(1).mistake, true);
    EXPECT_LT(analyze("plane3", {.moves = "4", .evaluate = true}).estimate.value(), 0);
}

TEST(Library, CountsAreThePublishedOnes) {
    const Count all = count("plane3");
    EXPECT_EQ(all.positions, 5478);
    EXPECT_EQ(all.games, "255168");
    EXPECT_EQ(all.outcomes.at(Outcome::draw), 46080);
    EXPECT_EQ(count("ultimate", {.perft = 3}).perft, 6336);
    const Count stopped = count("plane4", {.node_limit = 10});
    EXPECT_EQ(stopped.stopped, "nodes");
    EXPECT_EQ(stopped.games.digits, "");
}

TEST(Library, ListsCountsAndIndexesLines) {
    const Listing all = lines("torus3", {.policy = "tactical"});
    EXPECT_EQ(all.count, 1728);
    EXPECT_THAT(all.games.at(674).line, ElementsAre("3", "5", "1", "8", "2", "0", "7"));
    EXPECT_EQ(lines("torus3", {.policy = "tactical", .index = 674}).line, all.games[674].line);
    EXPECT_EQ(lines("torus3", {.policy = "tactical", .rank = "3518207"}).index, 674);
    EXPECT_EQ(lines("torus3", {.policy = "tactical", .count = true}).count, 1728);

    int draws = 0;
    const auto visit = [&](const ListedGame& game) { draws += game.result == Outcome::draw ? 1 : 0; };
    EXPECT_TRUE(lines("plane3", {.policy = "all", .visit = visit}).games.empty());
    EXPECT_EQ(draws, 46080);
    const Listing endless = lines("ultimate", {.memory = 1 << 24, .policy = "all"});
    EXPECT_EQ(endless.stopped, "memory");
    EXPECT_EQ(endless.count.digits, "");
}

TEST(Library, TrainsWeightsThatGuideASearch) {
    const test::ScratchFolder folder;
    const Training training = train("ultimate", {.out = folder.path() + "/w", .positions = 0});
    const auto estimate = [](const std::string& weights) {
        return analyze("ultimate", {.moves = "ee ea", .weights = weights, .evaluate = true}).estimate;
    };
    EXPECT_NE(estimate(training.weights), estimate(""));
    EXPECT_THAT([&] { solve("connect4", {.weights = training.weights}); },
                ThrowsMessage<Error>(HasSubstr("no features")));
}

TEST(Library, PlaysDrawsChecksAndDescribesGames) {
    EXPECT_EQ(play("plane3", {.position = "XX./OO./..."}).move, "2");
    const Match played = match("torus3", {.match = "perfect,perfect", .games = 3});
    EXPECT_EQ(std::pair(played.wins, played.losses), std::pair(2, 1));
    EXPECT_EQ(played.played.at(2).line.size(), 7);
    EXPECT_EQ(tree("plane3", {.position = "XOX/O.X/..O", .solver = "minimax"}).tree.children.size(), 3);
    EXPECT_EQ(check_game("plane3").positions, 5478);
    EXPECT_EQ(info("torus3").symmetries, 432);
    EXPECT_EQ(list({.plugins = {ZERMELO_EXAMPLES "/nim.so"}}).games.back().name, "nim");
}

TEST(Library, AStoppedEngineGivesNoMove) {
    const std::stop_source source;
    source.request_stop();
    EXPECT_THROW(play("plane3", {.moves = "0 3 1 4", .stop = source.get_token()}), Error);
    EXPECT_THROW(play("plane3", {.match = "perfect,random"}), Error);
    EXPECT_THAT([] { match("plane3"); }, ThrowsMessage<Error>(HasSubstr("needs two engines")));
}

TEST(Library, AReviewOfManyShortSearchesReportsProgress) {
    int reports = 0;
    analyze("plane19:k=7", {.moves = "j10 j11 k11 k10 i9 l12 h10 m9 g12 n8 f7 o13 e14 p6 d5 q15 c16 r4",
                            .threads = 1,
                            .time_limit = 0.02,
                            .progress = [&](const Progress& /*progress*/) { ++reports; },
                            .review = true});
    EXPECT_GT(reports, 0);
}

TEST(Library, RefusesNumbersThatTheCommandLineWould) {
    EXPECT_THAT([] { count("plane3", {.perft = -1}); }, ThrowsMessage<Error>(HasSubstr("perft is -1")));
    EXPECT_THAT([] { lines("plane3", {.index = -1}); }, ThrowsMessage<Error>(HasSubstr("negative")));
    EXPECT_THAT([] { tree("plane3", {.max_nodes = 0}); }, ThrowsMessage<Error>(HasSubstr("max_nodes is 0")));
    EXPECT_THAT([] { play("plane3", {.depth = 0}); }, ThrowsMessage<Error>(HasSubstr("depth is 0")));
    EXPECT_THAT([] { check_game("plane3", {.positions = 0}); }, ThrowsMessage<Error>(HasSubstr("positions is 0")));
}

TEST(Library, SolvesManyPositionsInTheirOrder) {
    std::vector<std::string> positions;
    for (int i = 0; i < 500; ++i) positions.insert(positions.end(), {"4 1", "4 0", "XX./OO./X.."});
    const std::vector<Solution> solutions = solve_many("plane3", positions, {.threads = 4});
    ASSERT_EQ(solutions.size(), positions.size());
    for (std::size_t i = 0; i < solutions.size(); ++i) EXPECT_EQ(solutions[i].result, static_cast<Outcome>(i % 3));
    EXPECT_EQ(analyze_many("plane3", {"4", "4 0"}).at(1).moves.size(), 7);
    EXPECT_THAT([] { solve_many("plane3", {"4", "4 4"}); }, ThrowsMessage<Error>(HasSubstr("positions[1]: move 2")));
    EXPECT_THROW(solve_many("plane3", {"4"}, {.moves = "0"}), Error);
}

TEST(Library, ReadsTablesAndOtherMarks) {
    EXPECT_EQ(count("plane3", {.position = "R.. Y.. ...", .marks = "R,Y", .cell_order = "columns-up"}).position,
              ".../.../XO.");
    const test::ScratchFolder folder;
    const std::string file = folder.write("games.csv", "moves,label\n41,win\n");
    for (const auto& solutions : {solve_many("plane3", {}, {.batch = file}),
                                  solve_many("plane3", {"moves,label", "41,win"}, {.column = "moves"})}) {
        ASSERT_EQ(solutions.size(), 1);
        EXPECT_EQ(solutions[0].result, Outcome::x_wins);
        EXPECT_EQ(solutions[0].columns.at("label"), "win");
    }
    EXPECT_THROW(solve("plane3", {.batch = file}), Error);
}

TEST(Library, ARuleFileThatHasChangedIsSetUpAgain) {
    const test::ScratchFolder folder;
    const std::string file = folder.write("rules.toml", "cells = 2\nlines = [[0]]   \n");
    EXPECT_EQ(solve(file).result, Outcome::x_wins);
    folder.write("rules.toml", "cells = 2\nlines = [[0, 1]]\n");
    EXPECT_EQ(solve(file).result, Outcome::draw);
}

// Take one or two stones, and whoever takes the last wins. A multiple of three is lost.
class Pile {
public:
    struct State {
        int stones;
        Player mover;
    };

    static inline std::atomic<int> times_set_up = 0;

    static About about() { return {"pile", "take one or two", {Parameter::size("n", "the stones", 5, 1, 99)}}; }
    explicit Pile(const Spec& spec) : stones_(spec.integer("n")) { ++times_set_up; }

    State start() const { return {stones_, Player::x}; }
    static Player to_move(State state) { return state.mover; }
    static std::optional<Outcome> outcome(State state) {
        return state.stones == 0 ? std::optional(win_for(opponent(state.mover))) : std::nullopt;
    }
    static void moves(State state, std::vector<Move>& moves) {
        for (Move taken = 1; taken <= std::min(state.stones, 2); ++taken) moves.push_back(taken);
    }
    static State play(State state, Move taken) { return {state.stones - taken, opponent(state.mover)}; }
    static Key<1> key(State state) { return {static_cast<std::uint64_t>(2 * state.stones + index(state.mover))}; }
    static std::string write_move(Move taken) { return std::to_string(taken); }
    static std::string write_position(State state) { return std::to_string(state.stones); }
    static State read_position(std::string_view text, std::optional<Player> side) {
        return {std::stoi(std::string(text)), side.value_or(Player::x)};
    }

private:
    int stones_;
};

TEST(Library, SolvesAndProvesAProgramsOwnGameAndSetsItUpOnce) {
    const test::ScratchFolder folder;
    EXPECT_THROW(solve("pile"), Error);
    EXPECT_EQ(solve(add_game<Pile>()).result, Outcome::x_wins);
    EXPECT_EQ(count(add_game<Pile>()).games, 8);
    EXPECT_EQ(Pile::times_set_up, 1);
    const Verification verification = verify(solve("pile30", {.proof = folder.path() + "/p"}).proof);
    EXPECT_EQ(verification.result, Outcome::o_wins);
    EXPECT_EQ(verification.trusts, "this program");
}

TEST(Library, RefusesAnOwnGameWhoseNameIsTakenAndGoesOn) {
    struct Impostor : Pile {
        using Pile::Pile;
        static About about() { return {"torus", "not the real one"}; }
    };
    EXPECT_THAT(add_game<Impostor>, ThrowsMessage<Error>(HasSubstr("already taken")));
    EXPECT_EQ(solve("torus3").result, Outcome::x_wins);
}

TEST(Library, TabulatesAndAnswersFromTheTable) {
    const test::ScratchFolder folder;
    const std::string file = folder.path() + "/morris.table";
    const Tabulation made = tabulate("morris", {.out = file});
    EXPECT_EQ(made.positions, 5390);
    EXPECT_EQ(made.outcomes.at(Outcome::draw), 1208);
    EXPECT_EQ(solve("", {.table = file}).plies, 9);
    EXPECT_EQ(verify(file).positions, 5390);
    EXPECT_EQ(export_table(file, {.out = folder.path() + "/rows.csv"}).rows, 5390);
    EXPECT_TRUE(count("morris").endless);
    EXPECT_THROW(tabulate("ultimate", {.memory = 1 << 24}), Error);
}

}  // namespace
}  // namespace zermelo
