#include "cli/positions.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/batch.hpp"
#include "cli/resources.hpp"
#include "zermelo/detail/memory_cap.hpp"
#include "zermelo/detail/move_list.hpp"
#include "zermelo/detail/notation.hpp"
#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo::cli {
namespace {

std::optional<Player> read_side(const Arguments& arguments) {
    const std::optional<std::string> text = arguments.get("to-move");
    if (!text) return std::nullopt;
    return static_cast<Player>(detail::choose(*text, {"X", "O"}, "side for --to-move"));
}

// A position or a move list. If it is neither, the error is about the one that it looks more like.
Position read_entry(const Arguments& arguments, const Game& game, std::string_view entry, std::size_t memory_cap) {
    if (entry.size() > most_position_mebibytes << 20)
        throw Error(fmt::format("it is over the limit of {} MiB.", most_position_mebibytes));
    detail::memory_for_position(entry, memory_cap);
    const auto as_moves = [&] {
        const Position first = game.start(read_side(arguments));
        return detail::play_moves(game, first, read_spelled_moves(game, first, entry, arguments.get("notation")));
    };
    // A board may show its free cells by their numbers, but here those are moves.
    const bool is_numbers = entry.find_first_not_of("0123456789 ,") == std::string_view::npos;
    if (is_numbers && game.write_position(game.start(std::nullopt)).find('.') != std::string::npos) return as_moves();
    try {
        return game.read_position(entry, read_side(arguments));
    } catch (const Error& as_position) {
        // A spreadsheet's further columns may follow the rows.
        const std::size_t last_slash = entry.rfind('/');
        const std::size_t comma = entry.find(',');
        if (comma != std::string_view::npos && last_slash < comma && entry.find_first_of("XOxo.") < last_slash) {
            return game.read_position(entry.substr(0, comma), read_side(arguments));
        }
        try {
            return as_moves();
        } catch (const Error&) {
            const bool has_rows =
                entry.find('/') != std::string_view::npos && entry.find_first_of("XO") != std::string_view::npos;
            if (has_rows || entry.find_first_of(";.") != std::string_view::npos) throw as_position;
            throw;
        }
    }
}

void report_bad_line(const Console& console, std::size_t number, const Error& error) {
    const std::string message = fmt::format("line {}: {}", number, error.what());
    // With or without --json, so that every line of the batch has its row.
    const Json row{{"error", message}, {"line", number}};
    console.report(row, line_of(row));
    Console::complain(message);
}

ExitCode answer_batch(const Invocation& call, const Game& game, solvers::Limits limits, const Answerer& answer,
                      WhenUnread when_unread) {
    // Their faults are not those of a line.
    read_side(call.arguments);
    read_spelled_moves(game, game.start(std::nullopt), "", call.arguments.get("notation"));
    const std::size_t memory_cap = read_memory_cap(call.arguments);
    detail::TextFile batch(*call.arguments.get("batch"));
    // Only now, so that Ctrl-C still ends a wait for a named pipe to open.
    limits.interrupt = call.interrupt();
    batch.stop_at(limits.interrupt);

    std::size_t last_line = 0;
    bool any_bad = false;
    bool any_stopped = false;
    for_each_entry(batch, [&](std::size_t number, std::string_view entry) {
        last_line = number;
        try {
            if (when_unread == WhenUnread::stop) Console::require_reader();
            const Position position = read_entry(call.arguments, game, entry, memory_cap);
            solvers::Budget budget(limits);
            const solvers::Stop stop = answer(position, budget);
            any_stopped = any_stopped || stop != solvers::Stop::none;
            return stop != solvers::Stop::signal;
        } catch (const Error& error) {
            any_bad = true;
            report_bad_line(call.console, number, error);
            return true;
        } catch (const ReaderGone&) {
            return false;
        }
    });
    if (*limits.interrupt) {
        any_stopped = true;
        Console::complain(last_line == 0
                              ? "stopped by a signal before the first position."
                              : fmt::format("stopped by a signal at line {}; no later line was read.", last_line));
    } else if (last_line == 0) {
        Console::complain("the batch holds no position or move list.");
    }
    if (any_bad) return ExitCode::bad_input;
    return any_stopped ? ExitCode::stopped : ExitCode::answered;
}

}  // namespace

Options game_options() {
    return {{"game", "SPEC", "such as torus3, plane:w=5,h=4,k=4, ultimate or FILE.toml; see zermelo list"}};
}

detail::Recipe read_recipe(const Invocation& call) {
    const std::optional<std::string> spec = call.arguments.get("game");
    if (!spec) throw Error("no game was given. Name one, as in --game torus3; \"zermelo list\" shows them all.");
    return call.registry.read_recipe(*spec, read_memory_cap(call.arguments));
}

std::unique_ptr<Game> read_game(const Invocation& call) { return read_recipe(call).make(); }

Options single_position_options() {
    return {{"position", "TEXT", "a board, typed or pasted, such as XX./OO./... (default: the empty board)"},
            {"position-file", "FILE", "a board from a file, or from stdin with -"},
            {"moves", "LIST", "moves to play from there, such as 4,0 or \"b2 a3\""},
            {"to-move", "X|O", "who moves on that board, where its counts are equal (default X)", {"X", "O"}},
            {"last-move", "MOVE", "in Ultimate, the move that led to a board that is given as a grid"},
            {"notation", "NAME", "in Ultimate, what moves such as e5 or 51 mean; an error lists the names"}};
}

Options position_options() {
    return join(
        {single_position_options(), {{"batch", "FILE", "one position or move list per line, or stdin with -"}}});
}

std::vector<Move> read_spelled_moves(const Game& game, const Position& start, std::string_view text,
                                     const std::optional<std::string>& notation) {
    return detail::read_moves(game, start,
                              notation ? game.notation().respell(start, text, *notation) : std::string(text));
}

Position GameRecord::end(const Game& game) const { return detail::play_moves(game, start, moves); }

GameRecord read_record(const Arguments& arguments, const Game& game) {
    arguments.allow_one_of({"position", "position-file"});
    std::optional<std::string> text = arguments.get("position");
    if (const auto path = arguments.get("position-file")) text = detail::read_text_file(*path, most_position_mebibytes);
    if (text) detail::memory_for_position(*text, read_memory_cap(arguments));
    const std::optional<Player> side = read_side(arguments);
    const std::optional<std::string> notation = arguments.get("notation");
    std::optional<std::string> last = arguments.get("last-move");
    if (last && !text) throw Error("--last-move needs the board that it led to. Add --position, or use --moves.");
    if (last && notation) last = game.notation().respell(game.start(std::nullopt), *last, *notation);

    const Position start =
        !text ? game.start(side)
              : (last ? game.notation().read_position_after(*text, side, *last) : game.read_position(*text, side));
    return {start, read_spelled_moves(game, start, arguments.get("moves").value_or(""), notation)};
}

ExitCode answer_positions(const Invocation& call, const Game& game, const Answerer& answer, WhenUnread when_unread) {
    call.arguments.allow_one_of({"position", "position-file", "batch"});
    call.arguments.allow_one_of({"moves", "batch"});
    call.arguments.allow_one_of({"last-move", "batch"});
    solvers::Limits limits = read_limits(call.arguments);
    if (call.arguments.has("batch") && !call.trial) return answer_batch(call, game, limits, answer, when_unread);

    const Trial trial = call.trial.value_or(Trial());
    if (trial.is_rehearsal) limits.nodes = 0;
    const Position position =
        trial.batch_entry ? read_entry(call.arguments, game, *trial.batch_entry, read_memory_cap(call.arguments))
                          : read_record(call.arguments, game).end(game);
    // Only now, so that Ctrl-C still ends a wait for input.
    limits.interrupt = call.interrupt();
    solvers::Budget budget(limits);
    return answer(position, budget) == solvers::Stop::none ? ExitCode::answered : ExitCode::stopped;
}

Json identify(const Game& game, const Position& position) {
    return {
        {"game", game.spec()}, {"position", game.write_position(position)}, {"to_move", name(game.to_move(position))}};
}

std::vector<std::string_view> names_of(std::span<const Outcome> outcomes) {
    std::vector<std::string_view> names;
    for (const Outcome outcome : outcomes) names.push_back(name(outcome));
    return names;
}

Json json_of(const Game& game, std::span<const Move> moves) {
    Json list = Json::array();
    for (const Move move : moves) list.push_back(game.write_move(move));
    return list;
}

Json json_of(Gluing gluing) { return std::array{"none", "plain", "twisted"}[static_cast<std::size_t>(gluing)]; }

Json json_of(const Game& game, const Scene& scene) {
    if (scene.spots.empty()) return nullptr;
    Json json{{"cells", Json::array()},
              {"regions", Json::array()},
              {"left_right", json_of(scene.left_right)},
              {"top_bottom", json_of(scene.top_bottom)},
              {"gravity", scene.has_gravity}};
    for (const Scene::Spot& spot : scene.spots) {
        json["cells"].push_back({{"x", spot.place.x},
                                 {"y", spot.place.y},
                                 {"layer", spot.place.layer},
                                 {"name", spot.name},
                                 {"mark", std::string{spot.mark}},
                                 {"move", spot.move ? Json(game.write_move(*spot.move)) : Json()},
                                 {"on_line", spot.is_on_line}});
    }
    for (const Scene::Region& region : scene.regions) {
        json["regions"].push_back({{"name", region.name}, {"mark", std::string{region.mark}}});
    }
    return json;
}

Json json_of(solvers::Stop stop) { return stop == solvers::Stop::none ? Json() : Json(name(stop)); }

}  // namespace zermelo::cli
