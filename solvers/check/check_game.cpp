#include "check/check_game.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "check/class_check.hpp"
#include "check/cycles.hpp"
#include "check/declaration_check.hpp"
#include "check/hook_check.hpp"
#include "graph/traversal.hpp"
#include "zermelo/detail/board.hpp"
#include "zermelo/detail/move_list.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::solvers {
namespace {

// The checks of the rules themselves. Each goes through the positions, nearest first, until it finds a fault.
class RulesCheck {
public:
    explicit RulesCheck(PositionGraph& graph)
        : graph_(graph),
          game_(graph.game()),
          has_usual_start_(game_.key(graph[0].position) == game_.key(game_.start(std::nullopt))) {}

    std::optional<Fault> dead_ends() {
        return graph_.first_flaw("no-move", [&](const Position& position, PositionGraph::Id id) {
            const bool goes_on =
                graph_[id].outcome || !graph_[id].edges.empty() || !graph_.legal_moves(position).empty();
            return goes_on ? "" : "has neither an outcome nor a move.";
        });
    }

    std::optional<Fault> position_texts() {
        for (const PositionGraph::Id id : graph_.order()) {
            const std::string flaw = flaw_in_text_of(graph_.focus_on(id).position);
            if (flaw.empty()) continue;
            return Fault{"position-text", fmt::format("the text {} {}", graph_.quoted(id), flaw), graph_.moves_to(id)};
        }
        return std::nullopt;
    }

    std::optional<Fault> move_texts() {
        for (const PositionGraph::Id id : graph_.order()) {
            const Position& position = graph_.focus_on(id).position;
            std::set<std::string_view> texts;
            for (const Move move : graph_.legal_moves(position)) {
                const auto [entry, is_new] = move_texts_.try_emplace(move);
                if (is_new) entry->second = game_.write_move(move);
                std::string flaw;
                if (!texts.insert(entry->second).second) {
                    flaw = "is listed twice, or is the text of two moves.";
                } else if (is_new) {
                    flaw = flaw_in_text_of(position, move);
                }
                if (flaw.empty()) continue;
                return Fault{
                    "move-text",
                    fmt::format("in position {}, move {} {}", graph_.quoted(id), detail::quote(entry->second), flaw),
                    graph_.moves_to(id)};
            }
        }
        return std::nullopt;
    }

private:
    std::string flaw_in_text_of(const Position& position) {
        const std::string text = game_.write_position(position);
        if (detail::has_control_character(text)) return "is not one line of plain text. Pictures belong in draw().";
        Position read;
        try {
            read = game_.read_position(text, has_usual_start_ ? std::nullopt : std::optional(game_.to_move(position)));
        } catch (const Error& error) {
            return fmt::format("does not read back: {}", error.what());
        }
        const std::string how = graph_.difference(position, read);
        if (how.empty()) return "";
        return fmt::format("reads back as another position, {}. They differ {}.",
                           detail::quote(game_.write_position(read)), how);
    }

    std::string flaw_in_text_of(const Position& position, Move move) const {
        const std::string text = game_.write_move(move);
        if (!detail::is_one_word(text)) return "does not read back: a move is one word, without a comma.";
        try {
            if (detail::read_moves(game_, position, text) == std::vector{move}) return "";
            return "reads back as another move.";
        } catch (const Error& error) {
            return fmt::format("does not read back: {}", error.what());
        }
    }

    PositionGraph& graph_;
    const Game& game_;
    bool has_usual_start_;  // from any other, the side to move may have to be named, as when O starts a line game
    std::map<Move, std::string> move_texts_;
};

void run_checks(PositionGraph& graph, GameCheck& check, bool with_classes) {
    const auto note = [&](const std::optional<Fault>& fault) {
        if (fault) check.faults.push_back(*fault);
        return fault.has_value();
    };
    RulesCheck rules(graph);
    const std::vector<PositionGraph::Id> components = components_of(graph);
    const bool keys_collide = note(graph.collision());
    check.cycle = find_cycle(graph, components);
    if (check.cycle.empty()) note(find_endless_play(graph, components));
    note(rules.dead_ends());
    note(rules.position_texts());
    note(rules.move_texts());
    note(check_pictures(graph));
    const bool denies_draws = note(check_draws(graph, check.cycle));
    // Without sound keys and ends, no value can be trusted.
    if (note(check_scores(graph)) || denies_draws || keys_collide) return;
    const bool has_false_images = with_classes && note(check_symmetries(graph));
    if (with_classes && !has_false_images) note(check_ranks(graph));
    check_hooks(graph, components, has_false_images ? image_hook : 0U, check);
}

}  // namespace

GameCheck check_game(const Game& game, const Position& start, std::size_t nearest, Budget& budget, bool with_classes) {
    GameCheck check;
    PositionGraph graph(game, budget);
    try {
        graph.explore(start, nearest);
        check.is_complete = graph.is_complete();
        run_checks(graph, check, with_classes);
    } catch (const Stopped&) {
        check.is_complete = false;
    } catch (const Error& error) {
        if (graph.focus() == 0) throw;
        throw Error(fmt::format("at or after the moves \"{}\": {}",
                                detail::write_moves(game, graph.moves_to(graph.focus())), error.what()));
    }
    check.positions = graph.size();
    return check;
}

}  // namespace zermelo::solvers
