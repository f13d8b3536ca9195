#include "python_game.hpp"

#include <xxhash.h>

#include <deque>

#include "zermelo/detail/game_of.hpp"

namespace zermelo::python {
namespace {

// A move's number has its place among the legal moves above these bits, as in _game.py.
constexpr int move_bits = 19;

// Python numbers the states that it meets. This keeps what it has said about each, so that it is asked only once.
class PythonRules {
public:
    using State = std::size_t;

    // The last owner may not have the GIL.
    explicit PythonRules(const py::object& rules)
        : known_(new Known{rules, rules.attr("play")}, [](Known* known) {
              const py::gil_scoped_acquire gil;
              delete known;
          }) {}

    Declarations declarations() const { return {.most_score = ask<int>("most_score")}; }

    State start() const { return ask<State>("start"); }
    Player to_move(State state) const { return facts_of(state).mover; }
    std::optional<Outcome> outcome(State state) const { return facts_of(state).outcome; }
    int score(State state) const { return ask<int>("score", state); }
    Key<2> key(State state) const { return facts_of(state).key; }

    void moves(State state, std::vector<Move>& moves) const {
        const py::gil_scoped_acquire gil;
        for (const Edge& edge : edges_of(state)) moves.push_back(edge.move);
    }

    State play(State state, Move move) const {
        const py::gil_scoped_acquire gil;
        Edge& edge = edges_of(state).at(move >> move_bits);
        if (edge.child == unplayed) edge.child = known_->play(state, move).cast<std::uint32_t>();
        return edge.child;
    }

    std::string write_move(Move move) const { return ask<std::string>("write_move", move); }
    std::string write_position(State state) const { return ask<std::string>("write_position", state); }

    State read_position(std::string_view text, std::optional<Player> side) const {
        const auto state = ask<std::optional<State>>("read_position", detail::printable(text));
        if (!state) throw Error("position " + detail::quote(text) + " is no state of this game.");
        if (side && *side != to_move(*state))
            throw Error("in that position " + std::string(name(to_move(*state))) + " is to move.");
        return *state;
    }

    // Only its place numbers a move alike in every process.
    std::unique_ptr<detail::ProofAids> proof_aids() const {
        struct Places final : detail::ProofAids {
            explicit Places(const PythonRules& owner) : rules(owner) {}
            proof::Code code_of(Move move) const override { return move >> move_bits; }
            Move move_of(proof::Code code, const Position& position) const override {
                const py::gil_scoped_acquire gil;
                return rules.edges_of(position.as<State>()).at(code).move;
            }
            const PythonRules& rules;
        };
        return std::make_unique<Places>(*this);
    }

private:
    static constexpr std::uint32_t unplayed = ~std::uint32_t{0};

    struct Edge {
        Move move;
        std::uint32_t child = unplayed;
    };

    struct Facts {
        Key<2> key;
        Player mover;
        std::optional<Outcome> outcome;
    };

    struct Node {
        std::optional<Facts> facts;
        std::vector<Edge> edges;
    };

    // The GIL guards it. Another thread may run during any call to Python, so a node never moves, and is written once.
    struct Known {
        py::object rules, play;
        std::deque<Node> nodes = {};
    };

    template <class Result>
    Result ask(const char* method, const auto&... given) const {
        const py::gil_scoped_acquire gil;
        return known_->rules.attr(method)(given...).template cast<Result>();
    }

    Node& node_of(State state) const {
        if (state >= known_->nodes.size()) known_->nodes.resize(state + 1);
        return known_->nodes[state];
    }

    // Different states have different texts. Their hashes serve as keys, so that a stored table opens in another
    // process.
    Facts facts_of(State state) const {
        const py::gil_scoped_acquire gil;
        if (const std::optional<Facts> facts = node_of(state).facts) return *facts;
        const auto [text, mover, end] = ask<std::tuple<std::string, int, std::optional<int>>>("describe", state);
        const XXH128_hash_t hash = XXH3_128bits(text.data(), text.size());
        return node_of(state).facts.emplace(Facts{{hash.low64, hash.high64},
                                                  static_cast<Player>(mover),
                                                  end ? std::optional(static_cast<Outcome>(*end)) : std::nullopt});
    }

    std::vector<Edge>& edges_of(State state) const {
        std::vector<Edge>& edges = node_of(state).edges;
        if (!edges.empty()) return edges;
        const auto moves = ask<std::vector<Move>>("moves", state);
        edges.reserve(moves.size());
        for (std::size_t i = edges.size(); i < moves.size(); ++i) edges.push_back({moves[i]});
        return edges;
    }

    std::shared_ptr<Known> known_;
};

}  // namespace

std::shared_ptr<const catalog::Catalog> catalog_with(const py::object& rules, std::size_t memory_cap) {
    rules.attr("memory_cap") = memory_cap;
    const Parameter named = Parameter::choice("class", "that of the game", {rules.attr("name").cast<std::string>()});
    const auto make = [kept = PythonRules(rules)](const Spec& spec) {
        return std::make_unique<GameOf<PythonRules>>(spec.text(), kept);
    };
    const auto catalog = std::make_shared<catalog::Catalog>(std::vector<std::string>(), 1);
    catalog->add({{"python", "a game in Python", {named}}, make, {}, named.fallback});
    return catalog;
}

}  // namespace zermelo::python
