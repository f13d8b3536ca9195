#include "operations/results.hpp"
#include "zermelo/detail/ends.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::api {
namespace {

std::string source_name(solvers::TreeNode::Source source) {
    using Source = solvers::TreeNode::Source;
    switch (source) {
        case Source::unvisited: return "unvisited";
        case Source::end: return "end";
        case Source::technique: return "technique";
        case Source::table: return "table";
        default: return "search";
    }
}

TreeNode node_of(const Game& game, const solvers::TreeNode& found, bool is_root = false) {
    const std::optional<Outcome> outcome = found.proved.outcome();
    TreeNode node{is_root ? "" : game.write_move(found.move),
                  is_root ? "" : game.notation().name_move(found.move),
                  game.write_position(found.position),
                  source_name(found.source),
                  game.to_move(found.position),
                  outcome ? std::optional(detail::sign_of(*outcome)) : std::nullopt,
                  found.proved.possible,
                  found.numbers,
                  found.is_on_path,
                  found.has_more,
                  written_moves(game, found.cut),
                  written_moves(game, found.skipped),
                  {}};
    for (const solvers::TreeNode& child : found.children) node.children.push_back(node_of(game, child));
    return node;
}

}  // namespace

Context check(SharedSetup setup, const Request<TreeOptions>& request) {
    detail::choose(request.options.goal, {"win", "value"}, "goal of a tree");
    if (request.options.threads != 1) throw Error("a tree is of one thread's search. Leave out --threads.");
    Context context(std::move(setup), request);
    if (context.tabulates())
        throw Error("retrograde searches no tree, and only it can solve a game with cycles. Try \"zermelo analyze\".");
    return context;
}

Report<Tree, solvers::SearchTree> run(Context& context, const GameRecord& record, const TreeOptions& options) {
    solvers::Budget& budget = context.fresh_budget();
    const solvers::Heartbeat heartbeat(budget, [&] { context.report(budget); });
    const solvers::TreeSize size{options.depth, static_cast<std::size_t>(options.max_nodes)};
    Report<Tree, solvers::SearchTree> tree(
        context, record.end,
        trace_search(context.game(), record.end, context.search_options, context.goal, size, budget));
    fill_value(tree, tree.found.result.proved);
    tree.stopped = stop_name(tree.found.result.stopped);
    tree.solver = name(context.search_options.solver);
    tree.nodes = budget.nodes();
    tree.tree = node_of(context.game(), tree.found.root, true);
    return tree;
}

}  // namespace zermelo::api
