#include "graph/lines.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "catalog/catalog.hpp"
#include "cli/positions.hpp"
#include "cli/resources.hpp"
#include "cli/walking.hpp"
#include "zermelo/detail/digest.hpp"
#include "zermelo/detail/move_list.hpp"
#include "zermelo/detail/notation.hpp"
#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo::cli {
namespace {

using solvers::BigCount;
using solvers::Lines;
using solvers::Traversal;

BigCount read_index(std::string_view text) {
    // More digits than any game has games.
    constexpr std::size_t most_digits = 10000;
    if (!detail::is_digits(text) || text.size() > most_digits) {
        throw Error(fmt::format("--index: {} is {}. Games are counted from 0.", detail::quote(text),
                                detail::is_digits(text) ? "too large"
                                : text.starts_with('-') ? "negative"
                                                        : "not a whole number"));
    }
    // Leading zeros would mean octal.
    return BigCount(std::string(text.substr(std::min(text.find_first_not_of('0'), text.size() - 1))));
}

std::string write_game(const Game& game, std::span<const Move> moves) {
    std::string text = detail::write_moves(game, moves);
    if (game.notation().moves_run_together() && text.find_first_not_of(" 0123456789") == std::string::npos)
        std::erase(text, ' ');
    return text + '\n';
}

void describe_game(const Traversal& walk, const std::string& index, std::span<const Move> moves, Json& report) {
    const Game& game = walk.game();
    report["index"] = index;
    report["line"] = json_of(game, moves);
    report["result"] = name(*game.outcome(detail::play_moves(game, walk.start(), moves)));
}

Option policy_option() {
    return {"policy", "POLICY",
            "what each side may play. all: any move; value: one that keeps the result; distance (default): and its "
            "plies; tactical: a win, else a block, else any",
            detail::names_of(solvers::policy_kinds), "distance"};
}

// The list that the options describe, from any start.
class Listing {
public:
    Listing(const Invocation& call, const Game& game)
        : policy_(static_cast<solvers::Policy>(detail::choose(call.arguments.get_or_fallback(policy_option()),
                                                              detail::names_of(solvers::policy_kinds), "policy"))),
          up_to_symmetry_(call.arguments.has("up-to-symmetry")) {
        solvers::SearchOptions options = read_search_options(call, game);
        if (needs_search(policy_)) {
            options.memory /= 2;
            search_ = catalog::make_search(game, options);
        }
        memory_ = options.memory;
    }

    Lines from(Traversal& walk, Json& report) const {
        report["policy"] = solvers::name(policy_);
        report["up_to_symmetry"] = up_to_symmetry_;
        if (search_) search_->clear();
        return {walk, solvers::Referee(walk, policy_, search_.get()), up_to_symmetry_, memory_};
    }

private:
    solvers::Policy policy_;
    bool up_to_symmetry_;
    std::size_t memory_;
    std::unique_ptr<solvers::Search> search_;
};

void list_all(const Console& console, const Listing& listing, Traversal& walk) {
    Json report = identify(walk.game(), walk.start());
    std::uint64_t index = 0;
    listing.from(walk, report).for_each([&](std::span<const Move> moves) {
        if (!console.wants_json()) return Console::write(write_game(walk.game(), moves));
        describe_game(walk, std::to_string(index++), moves, report);
        if (console.is_kept()) return console.report(report, "");
        Console::write(line_of(report));
    });
}

// A list as one report: its length, and the hash of the text that `list_all` prints.
std::string digest_all(const Listing& listing, Traversal& walk, Json& report) {
    detail::Digest digest;
    std::uint64_t count = 0;
    listing.from(walk, report).for_each([&](std::span<const Move> moves) {
        digest.add(write_game(walk.game(), moves));
        ++count;
    });
    report["count"] = std::to_string(count);
    report["digest"] = digest.text();
    return "";
}

ExitCode run_lines(const Invocation& call) {
    call.arguments.allow_one_of({"count", "index", "rank"});
    const std::unique_ptr<Game> game = read_game(call);
    const Listing listing(call, *game);

    if (call.arguments.has("count")) {
        return walk_positions(call, *game, [&](Traversal& walk, Json& report) {
            const std::string count = listing.from(walk, report).count().str();
            report["count"] = count;
            return count + '\n';
        });
    }
    if (const auto text = call.arguments.get("index")) {
        const BigCount index = read_index(*text);
        return walk_positions(call, *game, [&](Traversal& walk, Json& report) {
            const std::vector<Move> moves = listing.from(walk, report).at(index);
            describe_game(walk, index.str(), moves, report);
            return write_game(*game, moves);
        });
    }
    if (const auto text = call.arguments.get("rank")) {
        return walk_positions(call, *game, [&](Traversal& walk, Json& report) {
            const std::vector<Move> moves = detail::read_moves(*game, walk.start(), *text);
            const std::string index = listing.from(walk, report).index_of(moves).str();
            describe_game(walk, index, moves, report);
            return index + '\n';
        });
    }
    if (call.trial) {
        return walk_positions(call, *game,
                              [&](Traversal& walk, Json& report) { return digest_all(listing, walk, report); });
    }
    return list_positions(call, *game, [&](Traversal& walk) { list_all(call.console, listing, walk); });
}

}  // namespace

Command lines_command() {
    const Options own{policy_option(),
                      {"up-to-symmetry", "", "keep only the first game of each class"},
                      {"count", "", "print only the number of games"},
                      {"index", "K", "print only game K, counting from 0"},
                      {"rank", "MOVES", "print only the index of this game"}};
    return {"lines",
            "list, count and index the games that a policy allows",
            join({game_options(), position_options(), own, solver_options(), limit_options()}),
            "  zermelo lines --game torus3 --policy tactical | head\n"
            "  zermelo lines --game torus3 --policy tactical --index 674\n"
            "  zermelo lines --game torus3 --policy tactical --rank 3518207\n"
            "  zermelo lines --game plane3 --policy all --up-to-symmetry --count\n",
            run_lines,
            {.answers = {"policy", "up_to_symmetry", "count", "digest", "index", "line", "result"},
             .tabled = {"count", "digest", "index", "line", "result"}}};
}

}  // namespace zermelo::cli
