#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "catalog/catalog.hpp"
#include "cli/interrupt.hpp"
#include "cli/match.hpp"
#include "cli/positions.hpp"
#include "cli/quantities.hpp"
#include "cli/resources.hpp"
#include "cli/solution.hpp"
#include "zermelo/detail/drawing.hpp"
#include "zermelo/detail/input_file.hpp"
#include "zermelo/detail/move_list.hpp"
#include "zermelo/detail/notation.hpp"
#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo::cli {
namespace {

using solvers::Choice;

// A sentence, after a space, if the engine knows anything.
std::string say_knowledge(const Choice& choice, Player mover) {
    if (choice.outcome == Outcome::draw) return " Proved: a draw.";
    if (choice.outcome) {
        return fmt::format(" Proved: {} wins{}.", name(*choice.outcome),
                           choice.plies ? " in " + write_count(*choice.plies, "ply", "plies") : "");
    }
    if (!choice.estimate || choice.estimate->depth == 0) return "";
    return fmt::format(" Estimate for {}: {:+}, looking {} ahead.", name(mover), choice.estimate->score,
                       write_count(choice.estimate->depth, "ply", "plies"));
}

// A person against an engine, on stdin and stdout.
class Sitting {
public:
    Sitting(const Invocation& call, solvers::Search& search, GameRecord record)
        : call_(call),
          game_(search.game()),
          record_(std::move(record)),
          first_own_(record_.moves.size()),
          person_(game_.to_move(position())),
          style_(style_named(call.arguments.get("opponent").value_or("perfect"))),
          opponent_(read_engine(call.arguments, search, seconds_of_opponent())),
          adviser_(read_engine(call.arguments, search, usual_seconds)) {
        input_.allow_any_byte();
        input_.stop_at(call.interrupt());
        if (const auto side = call.arguments.get("as")) {
            person_ = static_cast<Player>(detail::choose(*side, {"X", "O"}, "side for --as"));
        }
    }

    ExitCode run() {
        say(fmt::format("{}\nYou are {}, against {}. Type a move, or hint, undo or quit.\n", game_.spec(),
                        name(person_), solvers::name(style_)));
        bool goes_on = true;
        while (goes_on && !game_.outcome(position()) && !catch_interrupts()) {
            if (game_.to_move(position()) == person_) {
                goes_on = take_turn();
            } else {
                reply();
            }
        }
        const std::optional<Outcome> outcome = game_.outcome(position());
        const bool is_interrupted = !outcome && catch_interrupts();
        Json json = identify(game_, position());
        json.update({{"result", outcome ? Json(name(*outcome)) : Json()},
                     {"line", json_of(game_, record_.moves)},
                     {"stopped", json_of(is_interrupted ? solvers::Stop::signal : solvers::Stop::none)}});
        const std::string ending = outcome ? game_.drawing().draw(position()) + '\n' + say_finished(game_, position())
                                           : "The game is unfinished.";
        call_.console.report(json, fmt::format("\n{}\nMoves: {}\n", ending, detail::write_moves(game_, record_.moves)));
        return is_interrupted ? ExitCode::stopped : ExitCode::answered;
    }

private:
    static constexpr double usual_seconds = 2;

    // Only when it is named does `perfect` take as long as it needs.
    std::optional<double> seconds_of_opponent() const {
        if (style_ != solvers::Style::perfect) return 1;
        return call_.arguments.has("opponent") ? std::nullopt : std::optional(usual_seconds);
    }

    Position position() const { return record_.end(game_); }

    void say(std::string_view text) const {
        if (!call_.console.wants_json()) call_.console.report({}, text);
    }

    void report(std::string_view field, const Choice& choice, const std::string& words) const {
        const Player mover = game_.to_move(position());
        const bool has_estimate = choice.estimate && choice.estimate->depth > 0;
        call_.console.report({{field, game_.write_move(choice.move)},
                              {"player", name(mover)},
                              {"result", choice.outcome ? Json(name(*choice.outcome)) : Json()},
                              {"plies", choice.plies ? Json(*choice.plies) : Json()},
                              {"estimate", has_estimate ? Json(choice.estimate->score) : Json()},
                              {"depth", has_estimate ? Json(choice.estimate->depth) : Json()}},
                             fmt::format("{} {}.{}\n", words, game_.notation().describe_move(choice.move),
                                         say_knowledge(choice, mover)));
    }

    void reply() {
        const Choice choice = opponent_.choose(style_, position());
        if (catch_interrupts()) return;
        report("move", choice, fmt::format("{} plays", name(opponent(person_))));
        record_.moves.push_back(choice.move);
    }

    // Until a move is played or taken back. False if the person leaves.
    bool take_turn() {
        say('\n' + game_.drawing().draw(position()) + '\n');
        while (!catch_interrupts()) {
            say(fmt::format("{} to move> ", name(person_)));
            Console::require_reader();
            constexpr std::size_t longest_line = 1000;
            const std::optional<std::string> line = input_.read_line(longest_line);
            if (!line) return false;
            const std::string_view typed = detail::trim(*line);
            try {
                const std::vector<Move> moves =
                    read_spelled_moves(game_, position(), typed, call_.arguments.get("notation"));
                if (moves.size() > 1)
                    throw Error(fmt::format("{} is {} moves. Type one.", detail::quote(typed), moves.size()));
                if (moves.empty()) continue;
                record_.moves.push_back(moves.front());
                return true;
            } catch (const Error& error) {
                // A move comes first, since a cell may have any name.
                const std::string word = detail::lower_case(typed);
                if (word == "quit" || word == "q" || word == "exit") return false;
                if ((word == "undo" || word == "u") && undo()) return true;
                answer(word, error);
            }
        }
        return false;
    }

    void answer(const std::string& word, const Error& error) {
        if (word == "hint" || word == "h")
            return report("hint", adviser_.choose(solvers::Style::perfect, position()), "Hint:");
        std::string message = error.what();
        if (message.starts_with("move 1 ")) message = "move " + message.substr(7);
        if (word == "undo" || word == "u") message = "there is no move of yours to take back.";
        if (word == "help" || word == "?") {
            std::vector<Move> legal;
            game_.moves(position(), legal);
            return say(
                fmt::format("Type hint, undo, quit, or one of these moves: {}\n", detail::write_moves(game_, legal)));
        }
        call_.console.report({{"error", message}}, fmt::format("Try again: {}\n", message));
    }

    // Back to before the person's last move.
    bool undo() {
        for (std::size_t count = record_.moves.size(); count-- > first_own_;) {
            const Position before = detail::play_moves(game_, record_.start, std::span(record_.moves).first(count));
            if (game_.to_move(before) != person_) continue;
            record_.moves.resize(count);
            call_.console.report(identify(game_, before), "Taken back.\n");
            return true;
        }
        return false;
    }

    const Invocation& call_;
    const Game& game_;
    GameRecord record_;
    std::size_t first_own_;  // moves before it were given
    Player person_;
    solvers::Style style_;
    solvers::Engine opponent_;
    solvers::Engine adviser_;
    detail::TextFile input_{"-"};
};

ExitCode run_play(const Invocation& call) {
    const std::unique_ptr<Game> game = read_game(call);
    call.arguments.allow_one_of({"match", "opponent"});
    call.arguments.allow_one_of({"match", "as"});
    if (call.arguments.has("games") && !call.arguments.has("match")) throw Error("--games needs --match.");
    if (call.arguments.get("position-file") == "-" && !call.arguments.has("match")) {
        throw Error("play reads your moves from the standard input. Give the board with --position, or in a file.");
    }
    solvers::SearchOptions options = read_search_options(call, *game);
    // So that a seed repeats a game.
    if (!call.arguments.has("threads")) options.threads = 1;
    const std::unique_ptr<solvers::Search> search = catalog::make_search(*game, options);
    GameRecord record = read_record(call.arguments, *game);
    if (call.arguments.has("match")) return play_match(call, *search, record.end(*game));
    return Sitting(call, *search, std::move(record)).run();
}

}  // namespace

Command play_command() {
    const std::vector<std::string> styles = detail::names_of(solvers::style_kinds);
    Options solver = solver_options();
    std::ranges::find(solver, "threads", &Option::name)->help = "for perfect, from 1 to 1024 (default 1)";
    return {
        "play", "play in the terminal, or let two engines play a match",
        join({game_options(),
              single_position_options(),
              {{"as", "X|O", "your side (default: the one to move)", {"X", "O"}},
               {"opponent", "NAME", "perfect, minimax, tactical or random (default: perfect, with 2s a move)", styles},
               {"match", "NAME,NAME", "two engines play each other, and change sides after each game"},
               {"games", "N", "of the match (default 2)"},
               {"seed", "N", "for all that is chosen at random (default 1)"},
               {"depth", "N", "the most plies that minimax looks ahead"},
               {"time-limit", "TIME", "per move (default: 1s for minimax)"},
               {"node-limit", "N", "per move; unlike a time, it repeats"},
               memory_option()},
              solver}),
        "  zermelo play --game torus3 --as O\n"
        "  zermelo play --game ultimate --opponent minimax --time-limit 0.5\n"
        "  zermelo play --game ultimate --match minimax,tactical --games 20 --time-limit 0.1 --seed 7\n",
        run_play};
}

}  // namespace zermelo::cli
