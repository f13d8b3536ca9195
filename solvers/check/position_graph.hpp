#pragma once

#include <boost/container_hash/hash.hpp>
#include <deque>
#include <random>
#include <unordered_map>
#include <unordered_set>

#include "check/check_game.hpp"

namespace zermelo::solvers {

// The positions that a check examines, one for each key, and the moves between them. The keys are themselves under
// test. So a state that has a node's key but other bytes is kept as a *twin* of that node, and must look and play like
// it; if it does not, the key has a collision.
class PositionGraph {
public:
    using Id = std::uint32_t;
    static constexpr Id unexplored = ~Id{0};

    struct Edge {
        Move move = 0;
        Id to = unexplored;
    };

    struct Node {
        Position position;
        std::optional<Outcome> outcome;
        Id parent = 0;  // on a shortest path
        Move last_move = 0;
        std::size_t depth = 0;
        std::vector<Edge> edges = {};  // none until a move from it is followed
        bool is_expanded = false;      // all its moves have been followed
    };

    PositionGraph(const Game& game, Budget& budget) : game_(game), budget_(budget) {}

    // As check_game says. Throws Stopped, like focus_on.
    void explore(const Position& start, std::size_t nearest);

    const Game& game() const { return game_; }
    std::size_t size() const { return nodes_.size(); }
    const Node& operator[](Id id) const { return nodes_[id]; }
    // All nodes, nearest first.
    const std::vector<Id>& order() const { return order_; }
    bool is_complete() const { return is_complete_; }
    // The nearest two different positions with one key.
    const std::optional<Fault>& collision() const { return collision_; }

    std::vector<Move> moves_to(Id id) const;
    std::string quoted(Id id) const;

    // Call it before each piece of work on a node, so that an exception can be placed.
    const Node& focus_on(Id id);
    Id focus() const { return focus_; }

    // The fault at the nearest position for which `flaw_in` gives some words that can follow its name.
    std::optional<Fault> first_flaw(std::string_view kind, const auto& flaw_in) {
        for (const Id id : order_) {
            const std::string flaw = flaw_in(focus_on(id).position, id);
            if (!flaw.empty()) return Fault{kind, "position " + quoted(id) + ' ' + flaw, moves_to(id)};
        }
        return std::nullopt;
    }

    // None for a position that is finished, or that wrongly has none.
    std::vector<Move> legal_moves(const Position& position) const;
    // How two positions differ, such as "in the side to move", or "" if they do not at first sight.
    std::string difference(const Position& a, const Position& b) const;

private:
    struct Twin {
        Position position;
        Id of = 0;
        Id from = 0;              // the last node on the way to it
        std::vector<Move> moves;  // from there
    };

    bool expand(Id from, std::size_t most_nodes);
    std::vector<Id> play_random_game();
    std::vector<Edge>& edges_of(Id id);
    Id follow(Id from, Edge& edge);
    bool admit(Twin twin);
    void expand_twins();
    void note_collision(const Twin& twin, std::string_view difference);
    void find_shortest_paths();

    const Game& game_;
    Budget& budget_;
    std::mt19937 random_;
    std::deque<Node> nodes_;
    std::unordered_map<AnyKey, Id, boost::hash<AnyKey>> by_key_;
    std::vector<Id> order_;
    std::deque<Twin> twins_;
    std::unordered_set<std::string> twins_seen_;
    std::size_t most_twins_ = 0;
    std::optional<Fault> collision_;
    bool is_too_deep_ = false;
    bool is_complete_ = true;
    Id focus_ = 0;
};

}  // namespace zermelo::solvers
