#pragma once

#include <functional>
#include <memory>

#include "cli/command.hpp"
#include "search/budget.hpp"
#include "zermelo/detail/scene.hpp"

// The options that say which game, and which of its positions.
namespace zermelo::cli {

Options game_options();
detail::Recipe read_recipe(const Invocation& call);
std::unique_ptr<Game> read_game(const Invocation& call);

// --position, --position-file, --moves, --to-move, --last-move and --notation.
Options single_position_options();
// Those, and --batch.
Options position_options();

struct GameRecord {
    Position start;
    std::vector<Move> moves;

    Position end(const Game& game) const;
};

// What the options for a single position give.
GameRecord read_record(const Arguments& arguments, const Game& game);

std::vector<Move> read_spelled_moves(const Game& game, const Position& start, std::string_view text,
                                     const std::optional<std::string>& notation);

// Reports on one position, within a budget of its own. Returns why it stopped short, if it did.
using Answerer = std::function<solvers::Stop(const Position&, solvers::Budget&)>;

// What a batch does once nobody reads its results. A check goes on, since its exit code is its answer.
enum class WhenUnread { stop, go_on };

// Answers the position that the options give, or each one of a batch, under the limits and until a signal.
ExitCode answer_positions(const Invocation& call, const Game& game, const Answerer& answer,
                          WhenUnread when_unread = WhenUnread::stop);

// The fields that begin every report on a position: game, position and to_move.
Json identify(const Game& game, const Position& position);

std::vector<std::string_view> names_of(std::span<const Outcome> outcomes);
Json json_of(const Game& game, std::span<const Move> moves);
Json json_of(Gluing gluing);
// Null for a game without a layout.
Json json_of(const Game& game, const Scene& scene);
Json json_of(solvers::Stop stop);

}  // namespace zermelo::cli
