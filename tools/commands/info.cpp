#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/positions.hpp"
#include "zermelo/detail/symmetry.hpp"

namespace zermelo::cli {
namespace {

ExitCode run_info(const Invocation& call) {
    const std::unique_ptr<Game> game = read_game(call);
    const Position start = game->start(std::nullopt);
    const BoardFacts board = game->board_facts();
    const std::unique_ptr<detail::Symmetry> symmetry = game->symmetry(start);
    const std::string symmetries = symmetry ? symmetry->order() : "1";

    Json report = identify(*game, start);
    report.update({{"cells", board.cells}, {"lines", board.lines}, {"symmetries", symmetries}});
    call.console.report(report, fmt::format("{}\n\n{}\nCells       {}\nLines       {}\nSymmetries  {}\n", game->spec(),
                                            board.labels, board.cells, board.lines, symmetries));
    return ExitCode::answered;
}

}  // namespace

Command info_command() {
    return {"info", "show a board with its labels, lines and symmetries", game_options(),
            "  zermelo info --game torus3\n"
            "  zermelo info --game plane:w=5,h=4,k=5 --json\n",
            run_info};
}

}  // namespace zermelo::cli
