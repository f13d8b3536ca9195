#include "cli/solution.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "cli/positions.hpp"
#include "cli/quantities.hpp"
#include "cli/resources.hpp"
#include "zermelo/detail/drawing.hpp"
#include "zermelo/detail/move_list.hpp"
#include "zermelo/detail/notation.hpp"

namespace zermelo::cli {

using solvers::Proved;
using solvers::Stop;

bool Solution::has_whole_line() const {
    return game.outcome(detail::play_moves(game, position, result.line)).has_value();
}

Option goal_option(solvers::Goal fallback) {
    constexpr std::array<std::string_view, 3> helps{
        "win (default): whether the side to move wins; value: win, draw or loss; distance: also in how many plies",
        "win: whether the side to move wins; value (default): win, draw or loss; distance: also in how many plies",
        "win: whether the side to move wins; value: win, draw or loss; distance (default): also in how many plies"};
    const auto chosen = static_cast<std::size_t>(fallback);
    return {"goal", "GOAL", helps[chosen], detail::names_of(solvers::goal_kinds), name(fallback)};
}

Json json_of(const Proved& proved) {
    return {{"result", proved.outcome() ? Json(name(*proved.outcome())) : Json()},
            {"possible", names_of(proved.possible)},
            {"plies", proved.plies() ? Json(*proved.plies()) : Json()}};
}

Json to_json(const Solution& solution) {
    const Proved& proved = solution.result.proved;
    const std::vector<Move>& line = solution.result.line;
    Json json = identify(solution.game, solution.position);
    json.update(json_of(proved));
    json["best_move"] = line.empty() ? Json() : Json(solution.game.write_move(line.front()));
    json["line"] = json_of(solution.game, line);
    json["line_complete"] = solution.has_whole_line();
    if (proved.plies() == 0) json["winning_line"] = solution.game.drawing().winning_line(solution.position);
    json["stopped"] = json_of(solution.result.stopped);
    json["solver"] = name(solution.options.solver);
    json["threads"] = solution.options.threads_run();
    json["nodes"] = solution.nodes;
    json["seconds"] = to_microseconds(solution.seconds);
    return json;
}

std::string say_finished(const Game& game, const Position& position) {
    const Outcome outcome = *game.outcome(position);
    if (outcome == Outcome::draw) return "The game is over: it is a draw.";
    const std::vector<std::string> line = game.drawing().winning_line(position);
    if (line.empty()) return fmt::format("The game is over: {} has won.", name(outcome));
    const Player last = opponent(game.to_move(position));
    const std::string how = outcome == win_for(last) ? " with" : fmt::format(", as {} completed", name(last));
    return fmt::format("The game is over: {} has won{} the line {}.", name(outcome), how, fmt::join(line, " "));
}

std::string say_proved(const Proved& proved, Player mover) {
    const std::optional<Outcome> outcome = proved.outcome();
    if (!outcome && proved.allows(win_for(mover))) {
        if (proved.allows(win_for(opponent(mover)))) return "The result is unknown.";
        return fmt::format("{0} cannot lose: it is a draw, or {0} wins.", name(mover));
    }
    if (!outcome)
        return fmt::format("{} cannot force a win: it is a draw, or {} wins.", name(mover), name(opponent(mover)));
    if (outcome == Outcome::draw) return "With best play it is a draw.";
    if (const auto plies = proved.plies())
        return fmt::format("{} wins in {}.", name(*outcome), write_count(*plies, "ply", "plies"));
    if (proved.within != Question::unlimited) {
        return fmt::format("{} wins in {} to {} plies.", name(*outcome), proved.more_than + 1, proved.within);
    }
    if (proved.more_than > 0) return fmt::format("{} wins, in {} plies or more.", name(*outcome), proved.more_than + 1);
    return fmt::format("{} wins with best play.", name(*outcome));
}

std::string say(const Solution& solution) {
    if (solution.game.outcome(solution.position)) return say_finished(solution.game, solution.position);
    const Player mover = solution.game.to_move(solution.position);
    const Stop stopped = solution.result.stopped;
    return fmt::format("{} to move. {}{}", name(mover), say_proved(solution.result.proved, mover),
                       stopped == Stop::none ? "" : " " + explain(stopped));
}

std::string say_effort(const Solution& solution) {
    return fmt::format("Effort:    {} in {}, by {} on {}\n", write_count(solution.nodes, "node", "nodes"),
                       write_seconds(solution.seconds), name(solution.options.solver),
                       write_count(solution.options.threads_run(), "thread", "threads"));
}

std::string say_earlier_work(std::uint64_t nodes) {
    return nodes == 0 ? "" : ", which held the work of " + write_count(nodes, "node", "nodes");
}

std::string to_page(const Solution& solution) {
    const Game& game = solution.game;
    const std::vector<Move>& line = solution.result.line;
    std::string text =
        fmt::format("{}\n\n{}\n{}\n", game.spec(), game.drawing().draw(solution.position), say(solution));
    if (game.outcome(solution.position)) return text;
    if (!line.empty()) {
        text += fmt::format("Best move: {}\nLine:      {}{}\n", game.notation().describe_move(line.front()),
                            detail::write_moves(game, line), solution.has_whole_line() ? "" : " ...");
    }
    return text + say_effort(solution);
}

std::string describe_progress(const Proved& proved, const solvers::SearchStatus& status) {
    std::string bounds = fmt::format("{}", fmt::join(names_of(proved.possible), "/"));
    if (proved.within != Question::unlimited) {
        bounds += fmt::format(" in {}..{}", proved.more_than + 1, proved.within);
    } else if (proved.more_than > 0) {
        bounds += fmt::format(" in {}+", proved.more_than + 1);
    }
    std::string root;
    if (status.moves > 0)
        root = fmt::format("move {} of {}", std::min(status.moves_settled + 1, status.moves), status.moves);
    if (status.root) root = fmt::format("pn {} dn {}", status.root->proof, status.root->disproof);
    return fmt::format("{}{}  {}", status.memory == 0 ? "" : write_bytes(status.memory) + "  ", bounds, root);
}

}  // namespace zermelo::cli
