#pragma once

#include "operations/operations.hpp"
#include "zermelo/detail/drawing.hpp"
#include "zermelo/detail/move_list.hpp"
#include "zermelo/detail/quantities.hpp"

// From what the solvers find to the members of a result.
namespace zermelo::api {

inline std::string stop_name(solvers::Stop stop) { return stop == solvers::Stop::none ? "" : std::string(name(stop)); }

inline std::vector<std::string> move_names(const Game& game, std::span<const Move> moves) {
    std::vector<std::string> names;
    names.reserve(moves.size());
    for (const Move move : moves) names.push_back(game.write_move(move));
    return names;
}

// For a Value or a Solution.
void fill_value(auto& value, const solvers::Proved& proved) {
    value.result = proved.outcome();
    value.possible = proved.possible;
    value.plies = proved.plies();
}

template <class Fields, class Found>
void fill_solution(Report<Fields, Found>& report, const solvers::Result& result, const solvers::Search& search,
                   const solvers::Budget& budget) {
    const Game& game = report.rules();
    fill_value(report, result.proved);
    report.line = move_names(game, result.line);
    if (!report.line.empty()) report.best_move = report.line.front();
    report.line_complete = game.outcome(detail::play_moves(game, report.at, result.line)).has_value();
    if (report.plies == 0) report.winning_line = game.drawing().winning_line(report.at);
    report.stopped = stop_name(result.stopped);
    report.solver = name(search.options().solver);
    report.threads = search.options().threads_run();
    report.nodes = budget.nodes();
    report.seconds = detail::to_microseconds(budget.seconds());
}

}  // namespace zermelo::api
