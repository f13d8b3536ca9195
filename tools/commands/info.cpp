#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "cli/positions.hpp"
#include "zermelo/detail/drawing.hpp"
#include "zermelo/detail/knowledge.hpp"
#include "zermelo/detail/move_list.hpp"
#include "zermelo/detail/symmetry.hpp"

namespace zermelo::cli {
namespace {

// A game without a board shows how it starts.
std::string draw_opening(const Game& game, const Position& start) {
    std::vector<Move> moves;
    game.moves(start, moves);
    return fmt::format("{}\nPosition    {}\nMoves       {}\n", game.drawing().draw(start), game.write_position(start),
                       detail::write_moves(game, moves));
}

ExitCode run_info(const Invocation& call) {
    const std::unique_ptr<Game> game = read_game(call);
    const Position start = game->start(std::nullopt);
    const BoardFacts board = game->drawing().board_facts();
    const std::unique_ptr<detail::Symmetry> symmetry = game->knowledge().symmetry(start);

    Json report = identify(*game, start);
    report["name"] = board.title.empty() ? Json() : Json(board.title);
    report["cells"] = board.cells;
    report["lines"] = board.lines.size();
    report["symmetries"] = symmetry ? symmetry->order() : "1";
    report["symmetries_known"] = symmetry != nullptr;
    report["gluing"] = {{"left_right", json_of(board.left_right)}, {"top_bottom", json_of(board.top_bottom)}};

    std::string text = fmt::format("{}{}{}\n\n", game->spec(), board.title.empty() ? "" : ": ", board.title);
    text += board.cells == 0
                ? draw_opening(*game, start)
                : fmt::format("{}\nCells       {}\nLines       {}\n", board.labels, board.cells, board.lines.size());
    text += fmt::format("Symmetries  {}\n", symmetry ? symmetry->order() : "not known");
    if (call.arguments.has("lines")) {
        report["line_list"] = board.lines;
        if (!board.lines.empty()) text += '\n';
        for (const std::vector<std::string>& line : board.lines) text += fmt::format("{}\n", fmt::join(line, " "));
    }
    call.console.report(report, text);
    return ExitCode::answered;
}

}  // namespace

Command info_command() {
    return {"info",
            "show a board with its labels, glued edges, lines and symmetries",
            join({game_options(), {{"lines", "", "also list the cells of every line"}}}),
            "  zermelo info --game klein3 --lines\n"
            "  zermelo info --game qubic\n"
            "  zermelo info --game plane:w=5,h=4,k=5 --json\n",
            run_info,
            {.answers = {"name", "cells", "lines", "symmetries", "symmetries_known", "gluing.left_right",
                         "gluing.top_bottom", "line_list"},
             .tabled = {"cells", "lines", "symmetries"}}};
}

}  // namespace zermelo::cli
