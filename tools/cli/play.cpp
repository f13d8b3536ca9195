#include <fmt/format.h>
#include <fmt/ranges.h>

#include "answering.hpp"
#include "commands.hpp"
#include "operations/results.hpp"
#include "zermelo/detail/notation.hpp"

namespace zermelo::cli {
namespace {

struct PlayRequest : api::Request<PlayOptions> {
    std::optional<Player> as;
};

void describe(PlayRequest& request, api::Form& form) {
    api::describe(request, form);
    form.side(request.as, "as", "your side (default: the one to move)");
    form.allow_one_of({"match", "as"});
}

// A sentence, after a space, if the engine knows anything.
std::string say_knowledge(const EngineMove& move) {
    if (move.result == Outcome::draw) return " Proved: a draw.";
    if (move.result) {
        return fmt::format(" Proved: {} wins{}.", name(*move.result),
                           move.plies ? " in " + detail::write_count(*move.plies, "ply", "plies") : "");
    }
    if (!move.estimate) return "";
    return fmt::format(" Estimate for {}: {:+}, looking {} ahead.", name(move.player), *move.estimate,
                       detail::write_count(move.depth.value(), "ply", "plies"));
}

bool is_interrupted() { return shell::interrupt().stop_requested(); }

// A person against an engine, on stdin and stdout.
class Dialogue {
public:
    Dialogue(const Call& call, const PlayRequest& request, api::Context& context)
        : call_(call),
          game_(context.game()),
          notation_(request.input.notation),
          record_(context.record()),
          first_own_(record_.moves.size()),
          person_(request.as.value_or(game_.to_move(record_.end))),
          opponent_(context, request.options, request.options.opponent),
          adviser_(context, request.options, "") {
        input_.allow_any_byte();
        input_.stop_at(shell::interrupt());
    }

    ExitCode run() {
        shell::catch_interrupts();
        say(fmt::format("{}\nYou are {}, against {}. Type a move, or hint, undo or quit.\n", game_.spec(),
                        name(person_), opponent_.name()));
        for (bool goes_on = true; goes_on && !game_.outcome(position()) && !is_interrupted();)
            goes_on = game_.to_move(position()) == person_ ? take_turn() : reply();

        const std::optional<Outcome> outcome = game_.outcome(position());
        const bool is_stopped = !outcome && is_interrupted();
        api::Json json = api::identify(game_, position());
        json["result"] = outcome ? api::Json(name(*outcome)) : api::Json();
        json["line"] = api::written_moves(game_, record_.moves);
        json["line_names"] = api::named_moves(game_, record_.moves);
        json["stopped"] = is_stopped ? api::Json("signal") : api::Json();
        const std::string ending =
            outcome ? picture() + api::say_finished(game_, position()) : "\nThe game is unfinished.";
        call_.report(json,
                     fmt::format("{}\nMoves: {}\n", ending, fmt::join(api::named_moves(game_, record_.moves), " ")));
        return is_stopped ? ExitCode::stopped : ExitCode::answered;
    }

private:
    Position position() const { return detail::play_moves(game_, record_.start, record_.moves); }
    std::string picture() const { return '\n' + game_.drawing().draw(position()) + '\n'; }

    void say(std::string_view text) const {
        if (!call_.wants_json()) call_.report({}, text);
    }

    void report(const std::string& field, const std::pair<Move, EngineMove>& choice, const std::string& words) const {
        call_.report(api::json_of(choice.second, field),
                     fmt::format("{} {}.{}\n", words, game_.notation().describe_move(choice.first),
                                 say_knowledge(choice.second)));
    }

    bool reply() {
        const std::pair<Move, EngineMove> choice = opponent_.choose(position());
        if (is_interrupted()) return false;
        report("move", choice, fmt::format("{} plays", name(opponent(person_))));
        record_.moves.push_back(choice.first);
        return true;
    }

    // Until a move is played or taken back. False if the person leaves.
    bool take_turn() {
        say(picture());
        while (!is_interrupted()) {
            say(fmt::format("{} to move> ", name(person_)));
            shell::require_reader();
            constexpr std::size_t longest_line = 1000;
            const std::optional<std::string> line = input_.read_line(longest_line);
            if (!line) return false;
            const std::string_view typed = detail::trim(*line);
            try {
                const std::vector<Move> moves = detail::read_moves(game_, position(), typed, notation_);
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
        if (word == "hint" || word == "h") return report("hint", adviser_.choose(position()), "Hint:");
        std::string message = error.what();
        if (message.starts_with("move 1 ")) message = "move " + message.substr(7);
        if (word == "undo" || word == "u") message = "there is no move of yours to take back.";
        if (word == "help" || word == "?") {
            std::vector<Move> legal;
            game_.moves(position(), legal);
            return say(fmt::format("Type hint, undo, quit, or one of these moves: {}\n",
                                   fmt::join(api::named_moves(game_, legal), " ")));
        }
        call_.report({{"error", message}}, fmt::format("Try again: {}\n", message));
    }

    // Back to before the person's last move.
    bool undo() {
        for (std::size_t count = record_.moves.size(); count-- > first_own_;) {
            const Position before = detail::play_moves(game_, record_.start, std::span(record_.moves).first(count));
            if (game_.to_move(before) != person_) continue;
            record_.moves.resize(count);
            call_.report(api::identify(game_, before), "Taken back.\n");
            return true;
        }
        return false;
    }

    const Call& call_;
    const Game& game_;
    std::optional<std::string> notation_;
    api::GameRecord record_;
    std::size_t first_own_;  // moves before it were given
    Player person_;
    api::Contestant opponent_;
    api::Contestant adviser_;
    detail::TextFile input_{"-"};
};

ExitCode run_play(const Call& call) {
    const auto request = read_request<PlayRequest>(call);
    api::Context context = prepare(*call.catalog, request);
    if (!call.given.contains("match")) {
        if (request.input.position_file == "-")
            throw Error("play reads your moves from the standard input. Give the board with --position, or in a file.");
        return Dialogue(call, request, context).run();
    }
    return answer_positions(context, [&](api::Context& /*same*/, const api::GameRecord& record) {
        const Match result = run(context, record, request.options, [&](const MatchGame& game) {
            call.report(api::json_of(game), api::page_of(game));
            shell::require_reader();
        });
        return output_of(call, result, [&] { return api::page_of(result); });
    });
}

}  // namespace

shell::Command play_command() {
    return {"play", "play in the terminal, or let two engines play a match", api::options_of<PlayRequest>, run_play,
            "  zermelo play --game torus3 --as O\n"
            "  zermelo play --game ultimate --opponent minimax --time-limit 0.5\n"
            "  zermelo play --game ultimate --match minimax,tactical --games 20 --time-limit 0.1 --seed 7\n"};
}

}  // namespace zermelo::cli
