#include "search/make_search.hpp"

#include "zermelo/detail/guidance.hpp"
#include "zermelo/detail/knowledge.hpp"

namespace zermelo::solvers {
namespace {

// Any Game as searches see it, at a few virtual calls per expanded node.
class ErasedSpace {
public:
    using State = Position;
    using KeyType = AnyKey;

    static constexpr bool may_cycle = true;
    static constexpr bool has_cheap_features = false;

    ErasedSpace(const Game& game, Switches switches, Tracer* tracer)
        : game_(&game),
          knowledge_(&game.knowledge()),
          guidance_(&game.guidance()),
          tracer_(tracer),
          key_words_(knowledge_->search_key_words(switches)),
          state_bytes_(game.state_bytes()) {}

    Tracer* tracer() const { return tracer_; }
    std::size_t state_bytes() const { return state_bytes_; }
    static State state_of(const Position& position) { return position; }
    Player to_move(const State& state) const { return game_->to_move(state); }
    State play(const State& state, Move move) const { return game_->play(state, move); }
    std::size_t key_words() const { return key_words_; }
    void write_key(const State& state, Question question, AnyKey& key) const {
        key = knowledge_->search_key(state, question);
    }

    void write_features(const State& state, Question question, std::uint64_t* words) const {
        guidance_->write_features(state, question, words);
    }

    template <class OnKey>
    void expand(const State& state, Question question, detail::Expansion<AnyKey>& expansion, OnKey on_key) const {
        knowledge_->expand(state, question, expansion);
        if (tracer_ != nullptr) tracer_->on_expansion(state, root_moves(expansion.children));
        for (detail::Child<AnyKey>& child : expansion.children) {
            if (!child.numbers.solved()) on_key(child);
        }
    }

private:
    const Game* game_;
    const Knowledge* knowledge_;
    const Guidance* guidance_;
    Tracer* tracer_;
    std::size_t key_words_;
    std::size_t state_bytes_;
};

}  // namespace

std::unique_ptr<Search> make_erased_search(const Game& game, const SearchOptions& options, Tracer* tracer) {
    return make_search_in(game, ErasedSpace(game, options.game_switches, tracer), options);
}

}  // namespace zermelo::solvers
