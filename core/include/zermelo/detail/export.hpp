#pragma once

#include <concepts>
#include <cstring>
#include <deque>
#include <exception>
#include <functional>

#include "zermelo/detail/abi_views.hpp"
#include "zermelo/detail/ask_topology.hpp"
#include "zermelo/detail/ranked_rules.hpp"
#include "zermelo/detail/rules_space.hpp"

// The plugin's side of the boundary: C++ classes as the tables of plugin_abi.h. It is compiled into each plugin, and
// hidden, or two plugins whose classes have one name would share their tables.
#pragma GCC visibility push(hidden)
namespace zermelo::detail {

// Call it in a catch block.
[[gnu::cold]] inline void reply_with_exception(zermelo_reply* reply) noexcept {
    try {
        throw;
    } catch (const Error& error) {
        reply->fail(reply, error.what());
    } catch (const std::exception& error) {
        reply->fail(reply, (std::string("the plugin threw an exception: ") + error.what()).c_str());
    } catch (const std::string& text) {
        reply->fail(reply, ("the plugin threw an exception: " + text).c_str());
    } catch (const char* text) {
        reply->fail(reply, (std::string("the plugin threw an exception: ") + text).c_str());
    } catch (...) {
        reply->fail(reply, "the plugin threw something that is not a std::exception.");
    }
}

template <class Work>
auto guarded(zermelo_reply* reply, Work work) noexcept {
    try {
        return work();
    } catch (...) {
        reply_with_exception(reply);
        return decltype(work())();
    }
}

template <class T>
T made_from(const zermelo_spec& spec) {
    if constexpr (std::constructible_from<T, const Spec&>) {
        return T(spec_of(spec));
    } else {
        return T();
    }
}

// T::about(), kept for ever.
template <class T>
zermelo_about export_about() {
    static const About about = T::about();
    static std::deque<std::vector<const char*>> choices;
    static std::vector<zermelo_parameter> parameters;
    for (const Parameter& own : about.parameters) {
        parameters.push_back({static_cast<std::int32_t>(own.type), own.name.c_str(), own.summary.c_str(),
                              own.fallback.c_str(), own.least, own.most,
                              choices.emplace_back(view_of(own.choices)).data(), own.choices.size()});
    }
    return {about.name.c_str(), about.summary.c_str(), parameters.data(), parameters.size()};
}

template <Rules R>
class ExportedGame {
public:
    static const zermelo_game* table() {
        static std::deque<std::string> texts;
        static std::vector<zermelo_technique> techniques;
        for (const Technique& own : techniques_of<R>()) {
            techniques.push_back(
                {texts.emplace_back(own.name).c_str(), texts.emplace_back(own.summary).c_str(), own.hooks});
        }
        static zermelo_game game{};
        game.about = export_about<R>();
        game.state_bytes = sizeof(State);
        game.key_words = identity_words<R>;
        game.make = make;
        game.destroy = destroy;
        game.start = start;
        game.to_move = to_move;
        game.outcome = outcome;
        game.moves = moves;
        game.play = play;
        game.key = key;
        game.write_move = write_move;
        game.write_position = write_position;
        game.read_position = read_position;
        if constexpr (requires { &R::draw; }) game.draw = draw;
        game.techniques = techniques.data();
        game.technique_count = techniques.size();
        game.search_key_words = search_words<R>();
        game.search_key = search_key;
        game.expand = expand;
        game.feature_words = feature_words_of<R>();
        game.features = features;
        if constexpr (HasEvaluation<R>) game.evaluate = evaluate;
        if constexpr (HasSymmetries<R>) {
            game.symmetries = symmetries;
            game.image = image;
        }
        if constexpr (HasRanks<R>) {
            game.layers = layers;
            game.rank = rank;
            game.unrank = unrank;
            game.expand_rank = expand_rank;
        }
        game.declare = declare;
        if constexpr (HasScore<R>) game.score = score;
        if constexpr (HasMarks<R>) {
            game.mark = mark;
            game.lands_on = lands_on;
        }
        if constexpr (Names<R, framing_hook>) game.framing = framing;
        return &game;
    }

private:
    using State = typename R::State;
    using Space = RulesSpace<R>;
    using Scratch = Expansion<typename Space::KeyType>;

    static_assert(sizeof(State) <= ZERMELO_MOST_STATE_BYTES, "a game's State may take at most 128 bytes");
    static_assert(sizeof(typename Space::KeyType) <= ZERMELO_MOST_KEY_WORDS * sizeof(std::uint64_t),
                  "a key may have at most 15 words");

    struct Made {
        explicit Made(const zermelo_spec& spec) : rules(made_from<R>(spec)), declared(declarations_of(rules)) {}

        R rules;
        Declarations declared;
    };

    static const Made& made(const void* rules) { return *static_cast<const Made*>(rules); }
    static const R& own(const void* rules) { return made(rules).rules; }

    static Space space_of(const void* rules, const zermelo_question* question) {
        return {own(rules), made(rules).declared, question->switches};
    }

    static State load(const void* bytes) {
        State state;
        std::memcpy(static_cast<void*>(&state), bytes, sizeof state);
        return state;
    }

    static void store(const State& state, void* bytes) { std::memcpy(bytes, &state, sizeof state); }
    static void say(zermelo_reply* reply, const std::string& text) { reply->text(reply, text.data(), text.size()); }

    static std::int32_t code_of(std::optional<Outcome> end) {
        return end ? static_cast<std::int32_t>(*end) : ZERMELO_NONE;
    }

    template <class Item>
    static std::size_t hand_over(std::span<const Item> items, void* list, std::size_t room) {
        if (const std::size_t count = std::min(items.size(), room))
            std::memcpy(list, items.data(), count * sizeof(Item));
        return items.size();
    }

    // Inlined, its address would be looked up again for every child.
    template <class Buffers = Scratch>
    [[gnu::noinline]] static Buffers& scratch() {
        thread_local Buffers expansion;
        return expansion;
    }

    static void* make(const zermelo_spec* spec, zermelo_reply* reply) {
        return guarded(reply, [&] { return new Made(*spec); });
    }

    static void destroy(void* rules) { delete static_cast<Made*>(rules); }

    static void start(const void* rules, std::int32_t first, void* state, zermelo_reply* reply) {
        guarded(reply, [&] {
            if constexpr (requires(const R& any) { any.start(Player::o); }) {
                if (first != ZERMELO_NONE) return store(own(rules).start(static_cast<Player>(first)), state);
            }
            store(own(rules).start(), state);
        });
    }

    static std::int32_t to_move(const void* rules, const void* state, zermelo_reply* reply) {
        return guarded(reply, [&] { return index(own(rules).to_move(load(state))); });
    }

    static std::int32_t outcome(const void* rules, const void* state, zermelo_reply* reply) {
        return guarded(reply, [&] { return code_of(own(rules).outcome(load(state))); });
    }

    static std::size_t moves(const void* rules, const void* state, Move* list, std::size_t room, zermelo_reply* reply) {
        return guarded(reply, [&] {
            std::vector<Move>& legal = scratch().moves;
            legal.clear();
            own(rules).moves(load(state), legal);
            return hand_over<Move>(legal, list, room);
        });
    }

    static void play(const void* rules, const void* state, Move move, void* next, zermelo_reply* reply) {
        guarded(reply, [&] { store(own(rules).play(load(state), move), next); });
    }

    static void key(const void* rules, const void* state, std::uint64_t* words, zermelo_reply* reply) {
        guarded(reply, [&] { std::ranges::copy(own(rules).key(load(state)), words); });
    }

    static void write_move(const void* rules, Move move, zermelo_reply* reply) {
        guarded(reply, [&] { say(reply, own(rules).write_move(move)); });
    }

    static void write_position(const void* rules, const void* state, zermelo_reply* reply) {
        guarded(reply, [&] { say(reply, own(rules).write_position(load(state))); });
    }

    static void read_position(const void* rules, const char* text, std::int32_t side, void* state,
                              zermelo_reply* reply) {
        std::optional<Player> named;
        if (side != ZERMELO_NONE) named = static_cast<Player>(side);
        guarded(reply, [&] { store(own(rules).read_position(text, named), state); });
    }

    static void draw(const void* rules, const void* state, zermelo_reply* reply) {
        guarded(reply, [&] { say(reply, own(rules).draw(load(state))); });
    }

    static void declare(const void* rules, zermelo_declarations* given, zermelo_reply* reply) {
        const Declarations& declared = made(rules).declared;
        *given = {declared.has_draws ? 1 : 0, declared.most_score, declared.weights.data(), declared.weights.size()};
        guarded(reply, [&] {
            say(reply, declared.rules);
            const Board& board = declared.board;
            if (!board.cell_names.empty() && std::ssize(board.cell_names) != board.cells)
                throw Error("its board needs a name for each cell, or none.");
            if (board.cells != 0) reply->board(reply, BoardView(board).get());
        });
    }

    static std::int32_t score(const void* rules, const void* state, zermelo_reply* reply) {
        return guarded(reply, [&]() -> int { return own(rules).score(load(state)); });
    }

    static char mark(const void* rules, const void* state, Cell cell, zermelo_reply* reply) {
        return guarded(reply, [&]() -> char { return own(rules).mark(load(state), cell); });
    }

    static Cell lands_on(const void* rules, const void* state, Move move, zermelo_reply* reply) {
        return guarded(reply, [&]() -> Cell { return own(rules).lands_on(load(state), move); });
    }

    static zermelo_framing framing(const void* rules, const void* state, const zermelo_question* question,
                                   zermelo_reply* reply) {
        const QuestionFraming found =
            guarded(reply, [&] { return own(rules).framing(load(state), question_of(*question)); });
        return {found.plies, found.allows_stealing ? 1 : 0, found.quick_plies};
    }

    static void search_key(const void* rules, const void* state, const zermelo_question* question, std::uint64_t* words,
                           zermelo_reply* reply) {
        guarded(reply, [&] {
            const Space space = space_of(rules, question);
            typename Space::KeyType found{};
            space.write_key(load(state), question_of(*question), found);
            std::copy_n(found.begin(), space.key_words(), words);
        });
    }

    static std::size_t expand(const void* rules, const void* state, const zermelo_question* question,
                              zermelo_child* children, std::uint64_t* keys, std::size_t room, zermelo_reply* reply) {
        return guarded(reply, [&] {
            const Space space = space_of(rules, question);
            Scratch& expansion = scratch();
            space.expand(load(state), question_of(*question), expansion, [](const auto&... /*child*/) {});
            if (expansion.children.size() > room) return expansion.children.size();
            for (const auto& child : expansion.children) {
                *children++ = {child.numbers.proof, child.numbers.disproof, child.move};
                if (!child.numbers.solved()) std::copy_n(child.key.begin(), space.key_words(), keys);
                keys += space.key_words();
            }
            return expansion.children.size();
        });
    }

    static void features(const void* rules, const void* state, const zermelo_question* question, std::uint64_t* words,
                         zermelo_reply* reply) {
        guarded(reply, [&] { space_of(rules, question).write_features(load(state), question_of(*question), words); });
    }

    static std::int32_t evaluate(const void* rules, const void* state, zermelo_reply* reply) {
        return guarded(reply, [&] { return own(rules).evaluate(load(state)).for_mover; });
    }

    static std::int32_t symmetries(const void* rules, zermelo_reply* reply) {
        return guarded(reply, [&] { return own(rules).symmetries().order; });
    }

    static void image(const void* rules, const void* state, std::int32_t symmetry, void* found, zermelo_reply* reply) {
        guarded(reply, [&] { store(own(rules).image(load(state), symmetry), found); });
    }

    static std::size_t layers(const void* rules, std::uint64_t* sizes, std::size_t room, zermelo_reply* reply) {
        return guarded(reply, [&] { return hand_over<std::uint64_t>(own(rules).layers(), sizes, room); });
    }

    static zermelo_rank rank(const void* rules, const void* state, zermelo_reply* reply) {
        const LayeredRank found = guarded(reply, [&] { return own(rules).rank(load(state)); });
        return {found.layer, found.rank};
    }

    static void unrank(const void* rules, zermelo_rank given, void* state, zermelo_reply* reply) {
        guarded(reply, [&] { store(own(rules).unrank({given.layer, given.rank}), state); });
    }

    static RankedNode expand_class(const R& rules, LayeredRank given, Needed needed,
                                   std::span<const std::int32_t> chosen) {
        RankedExpansion<State>& expansion = scratch<RankedExpansion<State>>();
        if constexpr (HasSymmetries<R>) {
            // The whole group has a loop of its own, which the compiler can unroll.
            if (const int order = rules.symmetries().order; order == std::ssize(chosen))
                return expand_by_images(rules, given, needed, order, std::identity(), expansion);
            const auto symmetry_at = [&](int i) { return chosen[i]; };
            return expand_by_images(rules, given, needed, static_cast<int>(chosen.size()), symmetry_at, expansion);
        } else {
            const auto rank_of = [&](const State& state) { return rules.rank(state); };
            return expand_ranked(rules, rules.unrank(given), given.layer, needed, std::identity(), rank_of, expansion);
        }
    }

    [[gnu::flatten]] static std::size_t expand_rank(const void* rules, zermelo_rank given, std::int32_t wants_all,
                                                    const std::int32_t* chosen, std::size_t chosen_count,
                                                    zermelo_ranked_node* node, std::uint64_t* children,
                                                    std::size_t room, zermelo_reply* reply) {
        return guarded(reply, [&] {
            const RankedNode found = expand_class(own(rules), {given.layer, given.rank},
                                                  wants_all != 0 ? Needed::all : Needed::best, {chosen, chosen_count});
            *node = {index(found.mover), code_of(found.outcome), found.members};
            return hand_over(found.children, children, room);
        });
    }
};

template <std::derived_from<Topology> T>
const zermelo_topology* export_topology() {
    const auto make = [](const zermelo_spec* spec, std::int32_t k, std::int32_t cell_limit, zermelo_reply* reply) {
        guarded(reply, [&] {
            const Board board = ask_topology(made_from<T>(*spec), k, cell_limit);
            reply->board(reply, BoardView(board).get());
        });
    };
    static const zermelo_topology topology{export_about<T>(), make};
    return &topology;
}

template <class... Types>
class ExportedPlugin {
public:
    ExportedPlugin() {
        (add<Types>(), ...);
        table_ = {ZERMELO_ABI, games_.data(), games_.size(), topologies_.data(), topologies_.size()};
    }

    const zermelo_plugin* table() const { return &table_; }

private:
    template <class T>
    void add() {
        if constexpr (std::derived_from<T, Topology>) {
            topologies_.push_back(export_topology<T>());
        } else {
            games_.push_back(ExportedGame<T>::table());
        }
    }

    std::vector<const zermelo_game*> games_;
    std::vector<const zermelo_topology*> topologies_;
    zermelo_plugin table_{};
};

template <class... Types>
const zermelo_plugin* export_plugin(zermelo_reply* reply) {
    return guarded(reply, [] {
        static const ExportedPlugin<Types...> plugin;
        return plugin.table();
    });
}

}  // namespace zermelo::detail
#pragma GCC visibility pop
