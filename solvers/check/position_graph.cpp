#include "check/position_graph.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "graph/traversal.hpp"
#include "zermelo/detail/expansion.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::solvers {

void PositionGraph::explore(const Position& start, std::size_t nearest) {
    nodes_.push_back({start, game_.outcome(start)});
    by_key_[game_.key(start)] = 0;
    most_twins_ = 4 * nearest;
    const bool has_all = expand(0, nearest);

    // Each random game is followed by all that comes after its last few positions, whose values are then known.
    constexpr std::size_t endgame_size = 1000;
    constexpr int patience = 1000;
    const std::size_t most = nearest + nearest / 2;
    for (int fruitless = 0; !has_all && !is_too_deep_ && size() < most && fruitless < patience;) {
        const std::size_t before = size();
        std::vector<Id> line = play_random_game();
        const std::size_t limit = std::min(most, size() + endgame_size);
        while (!line.empty() && expand(line.back(), limit)) line.pop_back();
        if (size() == before) ++fruitless;
    }
    find_shortest_paths();
    expand_twins();
    is_complete_ = is_complete_ && has_all && !is_too_deep_ && !collision_;
}

// Breadth first. False if it stopped at `most_nodes`.
bool PositionGraph::expand(Id from, std::size_t most_nodes) {
    for (std::deque<Id> queue{from}; !queue.empty(); queue.pop_front()) {
        const Id id = queue.front();
        if (nodes_[id].is_expanded) continue;
        if (nodes_[id].depth > detail::max_plies) {
            is_too_deep_ = true;
            continue;
        }
        for (Edge& edge : edges_of(id)) {
            if (const Id next = follow(id, edge); next != unexplored) queue.push_back(next);
            if (size() > most_nodes) return false;
        }
        nodes_[id].is_expanded = true;
    }
    return true;
}

std::vector<PositionGraph::Id> PositionGraph::play_random_game() {
    std::vector<Id> line{0};
    while (line.size() <= detail::max_plies + 1) {
        std::vector<Edge>& edges = edges_of(line.back());
        if (edges.empty()) return line;
        Edge& edge = edges[random_() % edges.size()];
        const Id next = follow(line.back(), edge);
        if (next == unexplored || std::ranges::count(line, next) != 0) return line;
        line.push_back(next);
    }
    is_too_deep_ = true;
    return line;
}

std::vector<PositionGraph::Edge>& PositionGraph::edges_of(Id id) {
    std::vector<Edge>& edges = nodes_[id].edges;
    if (const Node& node = focus_on(id); edges.empty()) {
        for (const Move move : legal_moves(node.position)) edges.push_back({move});
    }
    return edges;
}

// The node that the move leads to: none if its key is a different position's.
PositionGraph::Id PositionGraph::follow(Id from, Edge& edge) {
    if (edge.to != unexplored) return edge.to;
    const Position position = game_.play(nodes_[from].position, edge.move);
    const auto [entry, is_new] = by_key_.emplace(game_.key(position), static_cast<Id>(size()));
    if (is_new) {
        nodes_.push_back({position, game_.outcome(position), from, edge.move, nodes_[from].depth + 1});
    } else if (!admit({position, entry->second, from, {edge.move}})) {
        return unexplored;
    }
    return edge.to = entry->second;
}

// False if it differs from its node at first sight. Otherwise it waits for expand_twins.
bool PositionGraph::admit(Twin twin) {
    const auto bytes_of = [&](const Position& position) {
        return std::string_view(reinterpret_cast<const char*>(&position), game_.state_bytes());
    };
    const Position& original = nodes_[twin.of].position;
    if (bytes_of(twin.position) == bytes_of(original)) return true;
    if (const std::string how = difference(original, twin.position); !how.empty()) {
        note_collision(twin, how);
        return false;
    }
    if (twins_seen_.size() >= most_twins_) {
        is_complete_ = false;
    } else if (twins_seen_.emplace(bytes_of(twin.position)).second) {
        twins_.push_back(std::move(twin));
    }
    return true;
}

// What neither the key nor the text holds, such as a score, shows only in later play.
void PositionGraph::expand_twins() {
    for (; !twins_.empty(); twins_.pop_front()) {
        const Twin& twin = twins_.front();
        const std::size_t depth = focus_on(twin.from).depth + twin.moves.size();
        if (depth > (collision_ ? collision_->moves.size() : detail::max_plies)) continue;
        for (const Move move : legal_moves(twin.position)) {
            Twin next{game_.play(twin.position, move), 0, twin.from, twin.moves};
            next.moves.push_back(move);
            const AnyKey key = game_.key(next.position);
            if (key != game_.key(game_.play(nodes_[twin.of].position, move))) {
                note_collision(twin, fmt::format("in where move {} leads", detail::quote(game_.write_move(move))));
            } else if (const auto known = by_key_.find(key); known != by_key_.end()) {
                next.of = known->second;
                admit(std::move(next));
            }
        }
    }
}

void PositionGraph::note_collision(const Twin& twin, std::string_view difference) {
    if (collision_ && collision_->moves.size() <= nodes_[twin.from].depth + twin.moves.size()) return;
    collision_ = {"key",
                  fmt::format("positions {} and {} have one key, but differ {}.",
                              detail::quote(game_.write_position(twin.position)), quoted(twin.of), difference),
                  moves_to(twin.from), moves_to(twin.of)};
    collision_->moves.insert(collision_->moves.end(), twin.moves.begin(), twin.moves.end());
}

void PositionGraph::find_shortest_paths() {
    std::vector<bool> is_reached(size());
    is_reached[0] = true;
    order_ = {0};
    for (std::size_t i = 0; i < order_.size(); ++i) {
        for (const Edge edge : nodes_[order_[i]].edges) {
            if (edge.to == unexplored || is_reached[edge.to]) continue;
            is_reached[edge.to] = true;
            Node& next = nodes_[edge.to];
            next.parent = order_[i];
            next.last_move = edge.move;
            next.depth = nodes_[order_[i]].depth + 1;
            order_.push_back(edge.to);
        }
    }
}

std::vector<Move> PositionGraph::moves_to(Id id) const {
    std::vector<Move> moves;
    for (; id != 0; id = nodes_[id].parent) moves.push_back(nodes_[id].last_move);
    std::ranges::reverse(moves);
    return moves;
}

std::string PositionGraph::quoted(Id id) const { return detail::quote(game_.write_position(nodes_[id].position)); }

const PositionGraph::Node& PositionGraph::focus_on(Id id) {
    if (!budget_.poll()) throw Stopped();
    focus_ = id;
    return nodes_[id];
}

std::vector<Move> PositionGraph::legal_moves(const Position& position) const {
    std::vector<Move> moves;
    try {
        game_.moves(position, moves);
    } catch (const detail::PositionWithoutMoves&) {
        moves.clear();
    }
    return moves;
}

std::string PositionGraph::difference(const Position& a, const Position& b) const {
    if (game_.to_move(a) != game_.to_move(b)) return "in the side to move";
    if (game_.write_position(a) != game_.write_position(b)) return "in their text";
    if (game_.outcome(a) != game_.outcome(b)) return "in their outcome";
    if (legal_moves(a) != legal_moves(b)) return "in their moves";
    return game_.key(a) != game_.key(b) ? "in their key" : "";
}

}  // namespace zermelo::solvers
