#pragma once

#include <concepts>
#include <cstring>
#include <deque>
#include <exception>

#include "zermelo/detail/abi_views.hpp"
#include "zermelo/detail/ask_topology.hpp"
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
        static const zermelo_game game{export_about<R>(),
                                       sizeof(State),
                                       identity_words<R>,
                                       make,
                                       destroy,
                                       start,
                                       to_move,
                                       outcome,
                                       moves,
                                       play,
                                       key,
                                       write_move,
                                       write_position,
                                       read_position,
                                       draw,
                                       techniques.data(),
                                       techniques.size(),
                                       search_words<R>(),
                                       search_key,
                                       expand,
                                       feature_words_of<R>(),
                                       features,
                                       HasEvaluation<R> ? evaluate : nullptr};
        return &game;
    }

private:
    using State = typename R::State;
    using Space = RulesSpace<R>;
    using Scratch = Expansion<typename Space::KeyType>;

    static_assert(sizeof(State) <= ZERMELO_MOST_STATE_BYTES, "a game's State may take at most 128 bytes");
    static_assert(sizeof(typename Space::KeyType) <= ZERMELO_MOST_KEY_WORDS * sizeof(std::uint64_t),
                  "a key may have at most 15 words");

    static const R& own(const void* rules) { return *static_cast<const R*>(rules); }

    static State load(const void* bytes) {
        State state;
        std::memcpy(static_cast<void*>(&state), bytes, sizeof state);
        return state;
    }

    static void store(const State& state, void* bytes) { std::memcpy(bytes, &state, sizeof state); }
    static void say(zermelo_reply* reply, const std::string& text) { reply->text(reply, text.data(), text.size()); }

    // Inlined, its address would be looked up again for every child.
    [[gnu::noinline]] static Scratch& scratch() {
        thread_local Scratch expansion;
        return expansion;
    }

    static void* make(const zermelo_spec* spec, zermelo_reply* reply) {
        return guarded(reply, [&] { return new R(made_from<R>(*spec)); });
    }

    static void destroy(void* rules) { delete static_cast<R*>(rules); }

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
        return guarded(reply, [&] {
            const std::optional<Outcome> result = own(rules).outcome(load(state));
            return result ? static_cast<std::int32_t>(*result) : ZERMELO_NONE;
        });
    }

    static std::size_t moves(const void* rules, const void* state, Move* list, std::size_t room, zermelo_reply* reply) {
        return guarded(reply, [&] {
            std::vector<Move>& legal = scratch().moves;
            legal.clear();
            own(rules).moves(load(state), legal);
            std::copy_n(legal.begin(), std::min(legal.size(), room), list);
            return legal.size();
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
        if constexpr (requires { &R::draw; }) {
            guarded(reply, [&] { say(reply, own(rules).draw(load(state))); });
        } else {
            write_position(rules, state, reply);
        }
    }

    static void search_key(const void* rules, const void* state, const zermelo_question* question, std::uint64_t* words,
                           zermelo_reply* reply) {
        guarded(reply, [&] {
            const Space space(own(rules), question->switches);
            typename Space::KeyType found{};
            space.write_key(load(state), question_of(*question), found);
            std::copy_n(found.begin(), space.key_words(), words);
        });
    }

    static std::size_t expand(const void* rules, const void* state, const zermelo_question* question,
                              zermelo_child* children, std::uint64_t* keys, std::size_t room, zermelo_reply* reply) {
        return guarded(reply, [&] {
            const Space space(own(rules), question->switches);
            Scratch& expansion = scratch();
            space.expand(load(state), question_of(*question), expansion, [](const auto& /*child*/) {});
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
        guarded(reply, [&] {
            Space(own(rules), question->switches).write_features(load(state), question_of(*question), words);
        });
    }

    static std::int32_t evaluate([[maybe_unused]] const void* rules, [[maybe_unused]] const void* state,
                                 [[maybe_unused]] zermelo_reply* reply) {
        if constexpr (HasEvaluation<R>)
            return guarded(reply, [&] { return own(rules).evaluate(load(state)).for_mover; });
        return 0;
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
