#pragma once

#include "search/expander.hpp"
#include "zermelo/detail/search_path.hpp"

namespace zermelo::solvers {

using detail::SearchPath;

// What alphabeta, pns and dfpn have in common: a space, a transposition table, and the calling thread's expander.
template <class Space>
class TableSearch : public Search {
public:
    void clear() override { table_.clear(); }

protected:
    using State = typename Space::State;

    TableSearch(const Game& game, Space space, const SearchOptions& options, std::size_t table_bytes)
        : Search(game, options),
          space_(space),
          table_(options.borrowed_table != nullptr
                     ? *options.borrowed_table
                     : own_table_.emplace(table_bytes, space.key_words(), options.threads > 1)),
          expander_(make_expander()) {
        offer(table_);
        // pns frees the nodes that it has solved, and so needs all their answers.
        if (Space::has_cheap_features && options.network && options.solver != Solver::pns) table_.grow_only_for(8);
    }

    Expander<Space> make_expander() const { return {space_, table_, options()}; }
    bool is_attacking(const State& state, Question question) const {
        return space_.to_move(state) == question.attacker;
    }

    // Writes the search key to `key`, which the address points to.
    Table::Address locate(const State& state, Question question, typename Space::KeyType& key) const {
        space_.write_key(state, question, key);
        return {key.data(), table_.hash(key.data())};
    }

    // `position` must outlive it.
    SearchPath root_path(const Position& position, Question question) const {
        typename Space::KeyType key;
        return {game(), position, locate(Space::state_of(position), question, key).hash};
    }

    // Throws Error if `state`, at the end of `path`, has been on it before. A search may find its way out of a cycle,
    // and then the path's length would never tell.
    void watch_for_cycle(const State& state, const SearchPath& path) const {
        if constexpr (Space::may_cycle) {
            if (const std::vector<Move> loop = path.loop(); !loop.empty()) detail::refuse_cycle(game(), state, loop);
        }
    }

    template <class Children>
    void trace_visit([[maybe_unused]] const SearchPath& path, [[maybe_unused]] Question question,
                     [[maybe_unused]] const Children& children) const {
        if constexpr (requires(const Space& space) { space.tracer(); }) {
            if (space_.tracer() != nullptr) space_.tracer()->on_visit(path, question, root_moves(children));
        }
    }

    // Calls `work(expander, most_nodes)` on this thread alone for the first nodes, so that a small question starts no
    // other, and then on all threads unless it `is_done`.
    template <class Work, class IsDone>
    void run_threads(Work work, IsDone is_done) {
        const int helpers = options().threads - 1;
        work(expander_, helpers > 0 ? options().grain : without_end);
        if (helpers == 0 || is_done()) return;
        options().pool->share(helpers, [&] {
            Expander<Space> expander = make_expander();
            work(expander, without_end);
        });
    }

    Space space_;
    std::optional<Table> own_table_;
    Table& table_;
    Expander<Space> expander_;
};

}  // namespace zermelo::solvers
