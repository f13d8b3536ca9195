#pragma once

#include <bitset>
#include <memory>
#include <vector>

#include "guidance/initial_numbers.hpp"
#include "guidance/move_guide.hpp"
#include "search/expansion_cache.hpp"
#include "search/search.hpp"
#include "zermelo/detail/expansion.hpp"
#include "zermelo/detail/table.hpp"

// To expand a position is to make its children, each with its search key and its first proof numbers. Those come from
// the table, or else from the game's hooks or its network. Searches do this through a *space*, which is a game as they
// see it: a RulesSpace has the rules compiled in, and an ErasedSpace calls them through Game.
namespace zermelo::solvers {

using detail::Table;

template <class Child>
Table::Address address_of(const Child& child) {
    return {child.key.data(), child.hash};
}

template <class Children>
std::vector<RootMove> root_moves(const Children& children) {
    std::vector<RootMove> moves;
    moves.reserve(children.size());
    for (const auto& child : children) moves.push_back({child.move, child.numbers});
    return moves;
}

// Expands positions for one thread, in buffers that it keeps for each depth.
template <class Space>
class Expander {
public:
    using State = typename Space::State;
    using Child = detail::Child<typename Space::KeyType>;
    using Children = std::vector<Child>;

    Expander(const Space& space, const Table& table, const SearchOptions& options)
        : space_(&space),
          table_(&table),
          guides_(options.guides.get()),
          cache_(options.cached_expansions),
          catches_up_(!options.network || options.threads > 1),
          takes_only_answers_(options.borrowed_table != nullptr && options.solver == Solver::alphabeta) {
        if (options.network) batch_.emplace(*options.network);
    }

    // The children, with their hashes and without two of one key. They last until the next expansion at this `depth`.
    // Their numbers are those of the table where it `looks_up` and has some, and otherwise estimates. If the position's
    // `own` numbers are given, an only open child may have those.
    Children& expand(const State& state, Question question, std::size_t depth, bool looks_up = true,
                     ProofNumbers own = unknown) {
        while (depth >= frames_.size()) frames_.push_back(std::make_unique<Children>());
        Children& children = *frames_[depth];
        if constexpr (Space::has_cheap_features) {
            if (batch_) {
                expand_and_forecast(state, question, own, children);
                if (looks_up) look_up(children, question.next());
                return children;
            }
        }
        space_->expand(state, question, expansion_, [this](Child& child, const auto&... /*state*/) { locate(child); });
        children.swap(expansion_.children);
        drop_repeats(children);
        if (batch_ || guides_ != nullptr) {
            guide(state, question.next(), children, looks_up);
        } else if (looks_up) {
            look_up(children, question.next());
        }
        return children;
    }

    // Keeps the children at this depth, for a position that is left open.
    void set_aside(const Child& node, const State& state, Question question, std::size_t depth) {
        if constexpr (has_cache) cache_.put(node.hash, state, question, *frames_[depth]);
    }

    void free_set_aside() { cache_.clear(); }

    // Expands `node`, or takes up the children that were set aside.
    Children& resume(Child& node, const State& state, Question question, std::size_t depth) {
        [[maybe_unused]] const bool was_expanded = std::exchange(node.was_expanded, true);
        if constexpr (has_cache) {
            if (was_expanded && depth < frames_.size() && cache_.take(node.hash, state, question, *frames_[depth]) &&
                (!catches_up_ || catch_up(*frames_[depth], question.next())))
                return *frames_[depth];
        }
        return expand(state, question, depth, true, node.numbers);
    }

private:
    static constexpr bool has_cache = std::equality_comparable<State>;
    static constexpr ProofNumbers unknown{ProofNumbers::infinite, ProofNumbers::infinite};

    void locate(Child& child) const {
        child.hash = table_->hash(child.key.data());
        table_->prefetch(child.hash);
    }

    // Forecasts every open child, while its entry is on its way from memory.
    void expand_and_forecast(const State& state, Question question, ProofNumbers own, Children& children) {
        const Question next = question.next();
        // A filter on the hashes that fits in registers, and mostly spares the pass of `drop_repeats`.
        std::uint64_t seen = 0, seen_twice = 0;
        const auto add = [&](Child & child, const State& played) __attribute__((always_inline)) {
            locate(child);
            seen_twice |= seen & std::uint64_t{1} << (child.hash >> 58);
            seen |= std::uint64_t{1} << (child.hash >> 58);
            space_->write_features(played, next, batch_->add(space_->to_move(played) == next.attacker));
        };
        batch_->clear();
        space_->expand(state, question, expansion_, add);
        children.swap(expansion_.children);
        if (children.size() == 1 && children.front().numbers.solved()) return;
        const Forecast* forecast = batch_->size() == 1 && own != unknown ? nullptr : batch_->forecast().data();
        for (Child& child : children) {
            if (!child.numbers.solved()) child.numbers = forecast != nullptr ? initial_numbers(*forecast++) : own;
        }
        if (seen_twice != 0) drop_repeats(children);
    }

    // False if the table has lost a child, whose estimate is then needed again.
    bool catch_up(Children& children, Question question) const {
        for (const Child& child : children) {
            if (child.was_expanded || !child.numbers.solved()) table_->prefetch(child.hash);
        }
        return std::ranges::all_of(children, [&](Child& child) {
            const Child before = child;
            if (!before.was_expanded && before.numbers.solved()) return true;
            child.numbers = unknown;
            look_up(child, question);
            if (!child.was_expanded) child.numbers = before.numbers;
            return child.was_expanded || !before.was_expanded;
        });
    }

    void look_up(Children& children, Question question) const {
        for (Child& child : children) look_up(child, question);
    }

    void look_up(Child& child, Question question) const {
        if (child.numbers.solved()) return;
        const ProofNumbers estimate = child.numbers;
        child.visitors = table_->find(address_of(child), question, child.numbers);
        if (takes_only_answers_ && !child.numbers.solved()) child.numbers = estimate;
        child.was_expanded = child.numbers != estimate;
    }

    // Forecasts only the children that the table does not know, and none if it knows one that settles the parent.
    void guide(const State& parent, Question question, Children& children, bool looks_up) {
        const ProofNumbers wanted = ProofNumbers::of(verdict_of(space_->to_move(parent) == question.attacker));
        forecast_.clear();
        for (Child& child : children) {
            if (child.numbers.solved()) continue;
            child.numbers = unknown;
            if (looks_up) look_up(child, question);
            if (child.numbers == wanted) {
                children.front() = child;
                children.erase(children.begin() + 1, children.end());
                return;
            }
            if (child.numbers == unknown) forecast_.push_back(&child);
        }
        if (!forecast_.empty())
            batch_ ? forecast_each(parent, question) : forecast_all(parent, question, children.size());
    }

    void forecast_each(const State& parent, Question question) {
        for (const Child* child : forecast_) {
            const State state = space_->play(parent, child->move);
            space_->write_features(state, question, batch_->add(space_->to_move(state) == question.attacker));
        }
        const std::span<const Forecast> forecasts = batch_->forecast();
        for (std::size_t i = 0; i < forecasts.size(); ++i) forecast_[i]->numbers = initial_numbers(forecasts[i]);
    }

    // A forced move looks as easy as can be, so that the search goes on to the next choice.
    void forecast_all(const State& parent, Question question, std::size_t choices) {
        if (choices == 1) return void(forecast_.front()->numbers = {});
        if (!guide_) guide_ = guides_->make();
        moves_.clear();
        for (const Child* child : forecast_) moves_.push_back(child->move);
        const bool attacking = space_->to_move(parent) == question.attacker;
        const std::span<const Forecast> forecasts = guide_->forecast(Position::of(parent), question.attacker, moves_);
        for (std::size_t i = 0; i < forecasts.size(); ++i)
            forecast_[i]->numbers = guide_->numbers_for(forecasts[i]).seen_by(attacking);
    }

    void drop_repeats(Children& children) const {
        std::bitset<1024> seen;  // a filter on the hashes so far
        for (std::size_t i = 0; i < children.size(); ++i) {
            if (children[i].numbers.solved()) continue;
            const std::size_t bit = children[i].hash >> 54;
            if (seen[bit] && repeats_a_sibling(children, i)) children.erase(children.begin() + i--);
            seen[bit] = true;
        }
    }

    bool repeats_a_sibling(const Children& children, std::size_t i) const {
        return std::any_of(children.begin(), children.begin() + i, [&](const Child& earlier) {
            return !earlier.numbers.solved() && earlier.hash == children[i].hash &&
                   table_->same_key(earlier.key.data(), children[i].key.data());
        });
    }

    const Space* space_;
    const Table* table_;
    const MoveGuides* guides_;
    ExpansionCache<State, Children> cache_;
    // Whether children that were set aside are looked up again. Where nodes are cheap, only other threads repay that.
    bool catches_up_;
    bool takes_only_answers_;  // since the numbers that dfpn leaves would make the best moves look the hardest
    detail::Expansion<typename Space::KeyType> expansion_;
    std::vector<std::unique_ptr<Children>> frames_;
    std::optional<Batch> batch_;        // if there is a network
    std::unique_ptr<MoveGuide> guide_;  // made when it is first needed
    std::vector<Child*> forecast_;
    std::vector<Move> moves_;
};

}  // namespace zermelo::solvers
