#include <gmock/gmock.h>

#include "catalog/cell_networks.hpp"
#include "look/search_tree.hpp"
#include "support/catalogue.hpp"
#include "support/oracle.hpp"

namespace zermelo::test {
namespace {

using solvers::TreeNode;

struct Tally {
    std::size_t nodes = 0;
    std::size_t cut = 0;
    std::size_t open = 0;
};

void check_node(const Game& game, Oracle& oracle, const TreeNode& node, bool is_finished, Tally& tally) {
    ++tally.nodes;
    tally.cut += node.cut.size();
    tally.open += node.proved.outcome() ? 0 : 1;
    ASSERT_TRUE(node.proved.allows(oracle.value(node.position).outcome)) << game.write_position(node.position);
    std::vector<Move> accounted = node.cut;
    accounted.insert(accounted.end(), node.skipped.begin(), node.skipped.end());
    for (const TreeNode& child : node.children) {
        accounted.push_back(child.move);
        ASSERT_EQ(game.key(child.position), game.key(game.play(node.position, child.move)));
        check_node(game, oracle, child, is_finished, tally);
    }
    if (!is_finished || node.children.empty() || node.has_more) return;
    std::vector<Move> legal;
    game.moves(node.position, legal);
    EXPECT_THAT(accounted, testing::UnorderedElementsAreArray(legal));
}

TEST(SearchTree, IsOfTheRealSearchAndAllItsValuesAreTrue) {
    std::mt19937 random(1);
    for (const char* spec :
         {"plane3", "plane4:k=3,rule=misere", "plane4:rule=maker-breaker", "connect4:w=4,h=4", "boxes", "ultimate"}) {
        const std::unique_ptr<Game> game = make_game(spec);
        Oracle oracle(*game);
        for (int round = 0; round < 12; ++round) {
            const Position position = random_endgame(*game, random, 500);
            const solvers::SearchOptions options{.solver = fast_solvers[round % 3],
                                                 .game_switches = round % 2 == 0 ? 0 : ~Switches{0},
                                                 .guides = catalog::guides_of(*game)};
            const solvers::Limits limits{.nodes = round < 6 ? solvers::without_end : 7};
            solvers::Budget traced(limits);
            const solvers::SearchTree tree =
                trace_search(*game, position, options, solvers::Goal::value, {6, 150}, traced);
            solvers::Budget plain(limits);
            evaluate(*make_search(*game, options), position, solvers::Goal::value, plain);
            EXPECT_EQ(traced.nodes(), plain.nodes());
            Tally tally;
            check_node(*game, oracle, tree.root, tree.result.stopped == solvers::Stop::none, tally);
            EXPECT_EQ(tally.nodes, tree.nodes);
            EXPECT_LE(tally.nodes, 150);
        }
    }
}

TEST(SearchTree, MinimaxValuesEveryNodeAndAlphaBetaCutsSome) {
    const std::unique_ptr<Game> game = make_game("plane3");
    Oracle oracle(*game);
    const auto tally_of = [&](solvers::Solver solver) {
        solvers::Budget budget;
        const solvers::SearchTree tree =
            trace_search(*game, after(*game, "0 4 8 1 7"), {.solver = solver, .game_switches = 0}, solvers::Goal::value,
                         {9, 2000}, budget);
        Tally tally;
        check_node(*game, oracle, tree.root, true, tally);
        return tally;
    };
    const Tally whole = tally_of(solvers::Solver::minimax);
    const Tally pruned = tally_of(solvers::Solver::alphabeta);
    EXPECT_EQ(whole.cut + whole.open, 0);
    EXPECT_GT(pruned.cut, 0);
    EXPECT_LT(pruned.nodes, whole.nodes);
}

TEST(SearchTree, TheMostProvingPathEndsWhereTheNextNodeIsExpanded) {
    const std::unique_ptr<Game> game = make_game("torus3");
    const auto tree_after = [&](std::uint64_t nodes) {
        solvers::Budget budget({.nodes = nodes});
        return trace_search(*game, game->start(std::nullopt), {.solver = solvers::Solver::pns, .game_switches = 0},
                            solvers::Goal::win, {9, 2000}, budget);
    };
    for (std::uint64_t nodes = 1; nodes < 12; ++nodes) {
        const solvers::SearchTree now = tree_after(nodes);
        const solvers::SearchTree next = tree_after(nodes + 1);
        const TreeNode* leaf = &now.root;
        const TreeNode* later = &next.root;
        while (!leaf->children.empty()) {
            leaf = &*std::ranges::find_if(leaf->children, &TreeNode::is_on_path);
            later = &*std::ranges::find(later->children, leaf->move, &TreeNode::move);
        }
        EXPECT_EQ(leaf->source, TreeNode::Source::unvisited);
        EXPECT_EQ(later->source, TreeNode::Source::search) << nodes;
    }
}

}  // namespace
}  // namespace zermelo::test
