#include "graph/lines.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "zermelo/detail/move_list.hpp"
#include "zermelo/error.hpp"

namespace zermelo::solvers {

Lines::Lines(Traversal& traversal, Referee referee, bool up_to_symmetry, std::size_t memory)
    : traversal_(&traversal),
      referee_(std::move(referee)),
      symmetry_(up_to_symmetry ? traversal.symmetry() : nullptr),
      stabilisers_(symmetry_ == nullptr || symmetry_->shows_moves()
                       ? std::nullopt
                       : std::optional(Stabilisers(traversal.game(), *symmetry_))),
      counts_(memory, traversal.game().key_words() + (stabilisers_ ? 1 : 0)) {}

Lines::Tip Lines::start() {
    return {traversal_->start(), stabilisers_ ? stabilisers_->at_start(traversal_->start()) : Stabilisers::trivial};
}

Lines::Tip Lines::after(const Tip& tip, Move move) {
    Tip next{traversal_->game().play(tip.position, move)};
    if (stabilisers_) next.stabiliser = stabilisers_->after(tip.stabiliser, next.position);
    return next;
}

// Equal for lines that as many games follow from.
AnyKey Lines::key_of(const Tip& tip) const {
    if (tip.stabiliser == Stabilisers::trivial) return traversal_->class_key(tip.position);
    AnyKey key = traversal_->game().key(tip.position);
    key[traversal_->game().key_words()] = tip.stabiliser;
    return key;
}

// Never empty in an unfinished position: policies do not tell symmetric moves apart, and each orbit keeps its least.
std::vector<Move> Lines::allowed(const Tip& tip, std::size_t depth) {
    std::vector<Move> moves;
    traversal_->expand(tip.position, moves);
    referee_.filter(tip.position, depth, moves);
    if (symmetry_ != nullptr) symmetry_->keep_leading(tip.position, moves);
    if (stabilisers_) stabilisers_->keep_leading(tip.stabiliser, tip.position, moves);
    return moves;
}

void Lines::store(const AnyKey& key, const BigCount& games) {
    if (!counts_.add(key, games)) traversal_->run_out_of_memory();
}

BigCount Lines::count() { return count_from(start(), traversal_->path()); }

BigCount Lines::count_from(const Tip& tip, const SearchPath& path) {
    const Game& game = traversal_->game();
    if (game.outcome(tip.position)) return 1;
    const AnyKey key = key_of(tip);
    if (const BigCount* known = counts_.find(key)) return *known;

    BigCount games;
    for (const Move move : allowed(tip, path.depth())) {
        games += count_from(after(tip, move), path.then(move));
    }
    store(key, games);
    return games;
}

std::vector<Move> Lines::at(BigCount index) {
    const BigCount wanted = index;
    std::vector<Move> played;
    // Counting stops as soon as it passes the index, so an early game of a vast list costs little.
    if (!skip(start(), played, index)) return played;
    throw Error(
        fmt::format("there is no game at index {}: they run from 0 to {}.", wanted.str(), (wanted - index - 1).str()));
}

// Passes over `games` games from `tip`, and takes them off. False, with `played` leading to it, if another
// follows.
bool Lines::skip(const Tip& tip, std::vector<Move>& played, BigCount& games) {
    const Game& game = traversal_->game();
    if (game.outcome(tip.position)) return games-- != 0;
    if (played.size() >= detail::max_plies) detail::refuse_endless_play(game, traversal_->start(), played);
    const AnyKey key = key_of(tip);
    if (const BigCount* known = counts_.find(key); known != nullptr && *known <= games) {
        games -= *known;
        return true;
    }
    const BigCount before = games;
    for (const Move move : allowed(tip, played.size())) {
        played.push_back(move);
        if (!skip(after(tip, move), played, games)) return false;
        played.pop_back();
    }
    store(key, before - games);
    return true;
}

BigCount Lines::index_of(std::span<const Move> moves) {
    const Game& game = traversal_->game();
    Tip tip = start();
    for (std::size_t depth = 0; depth < moves.size(); ++depth) {
        const Move move = moves[depth];
        const std::vector<Move> choices = allowed(tip, depth);
        if (!std::ranges::binary_search(choices, move)) {
            throw Error(fmt::format("move {} (\"{}\") is not one that the policy allows{}. It allows: {}.", depth + 1,
                                    game.write_move(move), symmetry_ != nullptr ? " in the first game of a class" : "",
                                    detail::write_moves(game, choices)));
        }
        tip = after(tip, move);
    }
    if (!game.outcome(tip.position)) {
        throw Error(fmt::format("the game is not over after these {} moves, and only a complete game has an index.",
                                moves.size()));
    }

    return count_before(start(), traversal_->path(), moves);
}

// The games that follow from `tip` and are listed before the one that goes on with `moves`.
BigCount Lines::count_before(const Tip& tip, const SearchPath& path, std::span<const Move> moves) {
    BigCount games;
    if (moves.empty()) return games;
    for (const Move move : allowed(tip, path.depth())) {
        const Tip next = after(tip, move);
        if (move == moves.front()) return games + count_before(next, path.then(move), moves.subspan(1));
        games += count_from(next, path.then(move));
    }
    return games;
}

const std::vector<Move>* Lines::next() {
    const Game& game = traversal_->game();
    const auto end_of = [&](const Branch& branch) { return after(branch.tip, branch.moves[branch.taken]); };
    Tip tip;
    if (!std::exchange(has_begun_, true)) {
        tip = start();
    } else {
        while (!branches_.empty() && ++branches_.back().taken == branches_.back().moves.size()) branches_.pop_back();
        if (branches_.empty()) return nullptr;
        played_.resize(branches_.size());
        played_.back() = branches_.back().moves[branches_.back().taken];
        tip = end_of(branches_.back());
    }
    while (!game.outcome(tip.position)) {
        if (played_.size() >= detail::max_plies) detail::refuse_endless_play(game, traversal_->start(), played_);
        branches_.push_back({tip, allowed(tip, played_.size())});
        played_.push_back(branches_.back().moves.front());
        tip = end_of(branches_.back());
    }
    return &played_;
}

}  // namespace zermelo::solvers
