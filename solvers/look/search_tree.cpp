#include "look/search_tree.hpp"

#include <algorithm>
#include <deque>

#include "search/selection.hpp"

namespace zermelo::solvers {
namespace {

using Source = TreeNode::Source;

TreeNode node_of(const Game& game, const Position& position, Move move) {
    TreeNode node{position, move};
    if (!game.allows_draws()) std::erase(node.proved.possible, Outcome::draw);
    if (const std::optional<Outcome> outcome = game.outcome(position)) {
        node.source = Source::end;
        node.proved.possible = {*outcome};
    }
    return node;
}

// Keeps what a search tells, down to some depth. A level takes far more nodes than can be shown, but not any number.
class Recorder final : public Tracer {
public:
    Recorder(const Game& game, const Position& root, int depth)
        : game_(game), root_(node_of(game, root, 0)), level_sizes_(depth) {}

    TreeNode& root() { return root_; }
    std::optional<Player> attacker() const { return attacker_; }

    void on_expansion(const Position& position, std::span<const RootMove> children) override {
        expanded_ = game_.key(position);
        at_sight_.assign(children.begin(), children.end());
    }

    void on_visit(const detail::SearchPath& path, Question question, std::span<const RootMove> children) override {
        if (std::exchange(attacker_, question.attacker) != question.attacker) forget_numbers(root_);
        TreeNode* node = path.depth() <= level_sizes_.size() ? find(path.moves()) : nullptr;
        if (node == nullptr) return;
        node->source = Source::search;
        node->last_visit = ++visits_;
        const bool attacking = game_.to_move(node->position) == question.attacker;
        note(*node, select_among(children, attacking).numbers());
        if (!has_room(*node, path.depth(), children.size())) return;
        if (std::exchange(expanded_, std::nullopt) == game_.key(node->position)) {
            for (const RootMove& child : at_sight_) {
                if (child.numbers.solved()) note_child(*node, child, Source::technique);
            }
        }
        for (const RootMove& child : children) note_child(*node, child, Source::table);
    }

    // Plain minimax, which needs no solver. X is MAX.
    std::optional<Outcome> back_up(TreeNode& node, Meter& meter, const detail::SearchPath& path) {
        if (node.source == Source::end) return node.proved.outcome();
        if (!meter.spend()) return std::nullopt;
        node.source = Source::search;
        std::vector<Move> moves;
        game_.moves(node.position, moves);
        const bool keeps = has_room(node, path.depth(), moves.size());
        const Player mover = game_.to_move(node.position);
        Outcome best = win_for(opponent(mover));
        for (const Move move : moves) {
            TreeNode child = node_of(game_, game_.play(node.position, move), move);
            const std::optional<Outcome> value = back_up(child, meter, path.then(move));
            if (keeps) node.children.push_back(std::move(child));
            if (!value) return std::nullopt;
            best = mover == Player::x ? std::min(best, *value) : std::max(best, *value);
        }
        node.proved.possible = {best};
        return best;
    }

private:
    static constexpr std::size_t level_capacity = 5000;

    static Selection select_among(std::span<const RootMove> children, bool attacking) {
        Selection selection(attacking, until_solved);
        for (const RootMove& child : children) selection.add(child.numbers, 0);
        return selection;
    }

    static void forget_numbers(TreeNode& node) {
        node.numbers.reset();
        for (TreeNode& child : node.children) forget_numbers(child);
    }

    TreeNode* find(const std::vector<Move>& moves) {
        TreeNode* node = &root_;
        for (const Move move : moves) {
            const auto child = std::ranges::find(node->children, move, &TreeNode::move);
            if (child == node->children.end()) return nullptr;
            node = &*child;
        }
        return node;
    }

    bool has_room(TreeNode& node, std::size_t depth, std::size_t children) {
        if (!node.children.empty()) return true;
        node.has_more = depth >= level_sizes_.size() || level_sizes_[depth] >= level_capacity;
        if (!node.has_more) level_sizes_[depth] += children;
        return !node.has_more;
    }

    void note(TreeNode& node, ProofNumbers numbers) const {
        node.numbers = numbers;
        node.proved.take(*attacker_, numbers.verdict());
    }

    // `source` is where an answer is from, if the search has not been there.
    void note_child(TreeNode& parent, const RootMove& given, Source source) const {
        auto child = std::ranges::find(parent.children, given.move, &TreeNode::move);
        if (child == parent.children.end()) {
            child = parent.children.insert(child, node_of(game_, game_.play(parent.position, given.move), given.move));
        }
        note(*child, given.numbers);
        if (given.numbers.solved() && child->source == Source::unvisited) child->source = source;
    }

    const Game& game_;
    TreeNode root_;
    std::vector<std::size_t> level_sizes_;
    std::uint64_t visits_ = 0;
    std::optional<Player> attacker_;
    std::optional<AnyKey> expanded_;  // the position that `at_sight_` is of
    std::vector<RootMove> at_sight_;
};

// The mover needs one child, and takes the one that looks easiest. Among equals, the search stays where it is.
void mark_path(const Game& game, TreeNode& node, Player attacker) {
    node.is_on_path = true;
    const bool attacking = game.to_move(node.position) == attacker;
    const auto effort = [&](const TreeNode& child) {
        return std::pair(child.numbers ? child.numbers->seen_by(attacking).proof : without_end, ~child.last_visit);
    };
    const auto easiest = std::ranges::min_element(node.children, {}, effort);
    if (easiest != node.children.end() && easiest->numbers) mark_path(game, *easiest, attacker);
}

// The two questions leave bounds. A position is worth at least as much as its best move, and exactly that if all are
// known.
void tighten(const Game& game, TreeNode& node) {
    if (node.children.empty()) return;
    const Player mover = game.to_move(node.position);
    Worths best{0, 0};
    for (TreeNode& child : node.children) {
        tighten(game, child);
        best = best.or_else(child.proved.worths(mover));
    }
    std::vector<Move> legal;
    game.moves(node.position, legal);
    node.proved.keep(mover, {best.least, legal.size() == node.children.size() ? best.most : Worths().most});
}

// Accounts for the legal moves that were not searched.
void sort_out(const Game& game, TreeNode& node, bool has_numbers) {
    if (!has_numbers) node.numbers.reset();
    if (node.children.empty()) return;
    const Player mover = game.to_move(node.position);
    const bool is_settled = node.proved.possible.size() < (game.allows_draws() ? 3U : 2U);
    // A move that wins at sight keeps its brothers from being listed at all.
    const bool is_alone = node.children.size() == 1 && node.children[0].source != Source::search &&
                          node.children[0].proved.outcome() != win_for(opponent(mover)) && is_settled;
    std::vector<Move> legal;
    game.moves(node.position, legal);
    for (const Move move : legal) {
        const auto child = std::ranges::find(node.children, move, &TreeNode::move);
        if (child == node.children.end()) {
            if (is_settled || has_numbers) (is_alone ? node.cut : node.skipped).push_back(move);
        } else if (child->source == Source::unvisited && is_settled && !has_numbers) {
            node.cut.push_back(move);
            node.children.erase(child);
        }
    }
    for (TreeNode& child : node.children) sort_out(game, child, has_numbers);
}

// Keeps whole families: along the most-proving path, and then level by level. Returns the number of nodes.
std::size_t trim(TreeNode& root, std::size_t most) {
    std::size_t count = 1;
    for (std::deque<TreeNode*> queue{&root}; !queue.empty();) {
        TreeNode& node = *queue.front();
        queue.pop_front();
        if (count + node.children.size() > most) {
            node.has_more = true;
            std::ranges::stable_sort(node.children, std::greater(), &TreeNode::is_on_path);
            node.children.resize(&node == &root ? most - count : 0);
            node.cut.clear();
            node.skipped.clear();
        }
        count += node.children.size();
        std::ranges::sort(node.children, {}, &TreeNode::move);
        for (TreeNode& child : node.children) child.is_on_path ? queue.push_front(&child) : queue.push_back(&child);
    }
    return count;
}

}  // namespace

SearchTree trace_search(const Game& game, const Position& position, SearchOptions options, Goal goal, TreeSize size,
                        Budget& budget) {
    Recorder recorder(game, position, size.depth);
    SearchTree tree;
    if (options.solver == Solver::minimax) {
        Meter meter(budget);
        recorder.back_up(recorder.root(), meter, {game, position});
        tree.result = {recorder.root().proved, {}, budget.stopped()};
    } else {
        options.threads = 1;
        tree.result = evaluate(*make_erased_search(game, options, &recorder), position, goal, budget);
    }
    tree.root = std::move(recorder.root());
    tree.root.proved.possible = tree.result.proved.possible;
    tighten(game, tree.root);
    tree.result.proved = tree.root.proved;
    tree.last_attacker = recorder.attacker().value_or(game.to_move(position));

    const bool has_numbers = options.solver == Solver::pns || options.solver == Solver::dfpn;
    if (has_numbers && tree.root.numbers) mark_path(game, tree.root, tree.last_attacker);
    sort_out(game, tree.root, has_numbers);
    tree.nodes = trim(tree.root, size.nodes);
    return tree;
}

}  // namespace zermelo::solvers
