#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "catalog/verification.hpp"
#include "cli/positions.hpp"
#include "cli/proofs.hpp"
#include "cli/quantities.hpp"
#include "cli/resources.hpp"
#include "zermelo/detail/drawing.hpp"
#include "zermelo/detail/move_list.hpp"
#include "zermelo/detail/notation.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::cli {
namespace {

using catalog::Verification;
using checker::Conclusion;
using proof::Claim;

// Before anything is known of the file.
Json blank_verdict() {
    return {{"valid", false},
            {"reason", nullptr},
            {"game", nullptr},
            {"position", nullptr},
            {"to_move", nullptr},
            {"result", nullptr},
            {"possible", {"X", "draw", "O"}},
            {"plies", nullptr},
            {"nodes", nullptr}};
}

// A win within n plies, and none within n - 1.
std::optional<int> exact_plies(const std::vector<Claim>& claims) {
    for (const Claim win : claims) {
        const auto bounds = [&](Claim no) {
            return !no.wins && no.attacker == win.attacker && no.plies == win.plies - 1;
        };
        if (win.wins && win.plies != Question::unlimited && (win.plies <= 1 || std::ranges::any_of(claims, bounds)))
            return win.plies;
    }
    return std::nullopt;
}

std::string say_claim(Claim claim) {
    return fmt::format("{} {} force a win{}", name(claim.attacker), claim.wins ? "can" : "cannot",
                       claim.plies == Question::unlimited ? "" : " within " + write_count(claim.plies, "ply", "plies"));
}

std::string say_conclusion(const Verification& proof, const Conclusion& conclusion, std::optional<int> plies) {
    std::vector<std::string> claims;
    for (const Claim claim : proof.header().claims) claims.push_back(say_claim(claim));
    std::string text =
        fmt::format("{} to move. The proof is valid: {}.\n", name(proof.header().mover), fmt::join(claims, ", and "));
    if (conclusion.possible.size() == 1) {
        const Outcome outcome = conclusion.possible.front();
        text += outcome == Outcome::draw
                    ? "So with best play it is a draw.\n"
                    : fmt::format("So {} wins {}.\n", name(outcome),
                                  plies ? "in " + write_count(*plies, "ply", "plies") : "with best play");
    }
    if (conclusion.trusts_plugin) {
        text += fmt::format("The check trusts the rules of the plugin {}, and uses none of its hooks.\n",
                            detail::quote(proof.recipe().kind.plugin));
    } else if (!proof.recipe().kind.plugin.empty()) {
        text +=
            fmt::format("The check trusts the lines of the plugin {}.\n", detail::quote(proof.recipe().kind.plugin));
    }
    if (!proof.header().rule_file.empty())
        text += "The rule file is the proof's own copy. --game compares it with one of yours.\n";
    return text;
}

// The quickest wins, and then the longest defences.
std::vector<std::size_t> strongest_first(const std::vector<Claim>& claims) {
    std::vector<std::size_t> order(claims.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) {
        return std::pair(!claims[i].wins, claims[i].wins ? claims[i].plies : -claims[i].plies);
    });
    return order;
}

// The side to move after `moves` gets the advice of its own claim. It is enough that the moves follow one claim.
std::string add_reply(Json& report, const Verification& proof, const Conclusion& conclusion,
                      std::span<const Move> moves) {
    const Game& game = proof.game();
    const Position end = detail::play_moves(game, proof.position(), moves);
    std::vector<std::string> departures;
    for (const checker::Advice& advice : conclusion.advice) {
        if (advice.followed == moves.size()) continue;
        const Position before = detail::play_moves(game, proof.position(), moves.first(advice.followed));
        departures.push_back(fmt::format(
            "at move {} its {} plays {}, not {}", advice.followed + 1, name(game.to_move(before)),
            game.write_move(proof.move_of(advice.move.value(), before)), game.write_move(moves[advice.followed])));
    }
    if (departures.size() == conclusion.advice.size())
        throw Error(fmt::format("the proof is valid, but the moves leave it: {}.", fmt::join(departures, "; and ")));
    report["reply"] = nullptr;
    if (const std::optional<Outcome> outcome = game.outcome(end))
        return outcome == Outcome::draw ? "none, as the game is drawn"
                                        : fmt::format("none, as {} has won", name(*outcome));
    for (const std::size_t i : strongest_first(proof.header().claims)) {
        const checker::Advice& advice = conclusion.advice[i];
        if (advice.followed < moves.size() || !advice.move) continue;
        const Move reply = proof.move_of(*advice.move, end);
        report["reply"] = game.write_move(reply);
        return fmt::format("{} plays {}", name(game.to_move(end)), game.notation().describe_move(reply));
    }
    return fmt::format("none for {}, who is to move{}. Add any legal move to the list", name(game.to_move(end)),
                       departures.empty() ? "" : " and has left the proof");
}

void compare_games(const Invocation& call, const detail::Recipe& proved) {
    const std::optional<std::string> spec = call.arguments.get("game");
    if (!spec) return;
    const detail::Recipe named = call.registry.read_recipe(*spec, read_memory_cap(call.arguments));
    // A rule file is the same wherever it lies.
    const auto identity = [](const detail::Recipe& recipe) {
        Spec::Values values = recipe.spec.values();
        const bool is_a_file = !recipe.rule_file.empty() && recipe.kind.board;
        if (!recipe.rule_file.empty()) values.erase("board");
        return std::tuple(is_a_file ? "" : recipe.kind.name, values, recipe.rule_file);
    };
    if (identity(named) != identity(proved))
        throw proof::Rejection(fmt::format("it is about another game than {}.", detail::quote(*spec)));
}

// Returns the page for people.
std::string verify_file(const Invocation& call, const std::string& path, std::size_t memory_cap, Json& report) {
    const solvers::Budget clock;
    std::string file;
    std::optional<Verification> opened;
    try {
        file = read_sealed_file(path, proof::proof_envelope, memory_cap);
        opened.emplace(file, call.registry, memory_cap);
    } catch (const proof::Rejection&) {
        throw;
    } catch (const Error& error) {
        throw Error(fmt::format("cannot check {}: {}", detail::quote(path), error.what()));
    }
    Verification& proof = *opened;
    const Game& game = proof.game();
    report.update(identify(game, proof.position()));
    compare_games(call, proof.recipe());
    const std::vector<Move> moves =
        detail::read_moves(game, proof.position(), call.arguments.get("moves").value_or(""));
    proof.on_progress([&] {
        if (call.host_interrupt != nullptr && *call.host_interrupt) throw Error(explain(solvers::Stop::signal));
    });
    const Conclusion conclusion = proof.check(moves);

    std::optional<int> plies = exact_plies(proof.header().claims);
    if (plies && game.outcome(proof.position())) plies = 0;
    report["valid"] = true;
    report["possible"] = names_of(conclusion.possible);
    if (conclusion.possible.size() == 1) report["result"] = name(conclusion.possible.front());
    if (plies) report["plies"] = *plies;
    report["nodes"] = conclusion.nodes;
    report["bytes"] = file.size();
    report["seconds"] = to_microseconds(clock.seconds());
    report["rule_file"] = proof.header().rule_file.empty() ? Json() : Json(proof.header().rule_file);
    report["trusts"] = proof.recipe().kind.plugin.empty() ? Json() : Json(proof.recipe().kind.plugin);
    std::string text = fmt::format("{}\n\n{}\n{}Checked:   {} in {}\n", game.spec(),
                                   game.drawing().draw(proof.position()), say_conclusion(proof, conclusion, plies),
                                   write_count(conclusion.nodes, "node", "nodes"), write_seconds(clock.seconds()));
    if (call.arguments.has("moves"))
        text += fmt::format("Reply:     {}\n", add_reply(report, proof, conclusion, moves));
    return text;
}

ExitCode run_verify(const Invocation& call) {
    if (call.arguments.operands().size() != 1) throw Error("verify needs one file, as in: zermelo verify torus3.proof");
    const std::string& path = call.arguments.operands().front();
    const std::size_t memory_cap = read_memory_cap(call.arguments);
    Json report = blank_verdict();
    try {
        const std::string text = verify_file(call, path, memory_cap, report);
        call.console.report(report, text);
        return ExitCode::answered;
    } catch (const proof::Rejection& rejection) {
        report["reason"] = rejection.what();
        call.console.report(report,
                            fmt::format("The proof {} is rejected: {}\n", detail::quote(path), rejection.what()));
        return ExitCode::check_failed;
    } catch (const checker::OutOfMemory&) {
        throw Error(fmt::format("cannot check {}: its positions do not fit in a memory cap of {}M. Raise --memory.",
                                detail::quote(path), memory_cap >> 20));
    }
}

}  // namespace

Command verify_command() {
    return {.name = "verify",
            .summary = "check a proof, and play by it",
            .options = {{"moves", "LIST", "print the proof's reply after these moves; \"\" for its first"},
                        {"game", "SPEC", "reject the proof unless it is about this game"},
                        memory_option()},
            .examples =
                "  zermelo solve --game torus3 --goal distance --proof torus3.proof\n"
                "  zermelo verify torus3.proof\n"
                "  zermelo verify torus3.proof --moves \"0 4\"\n",
            .run = run_verify,
            .takes_file = true};
}

}  // namespace zermelo::cli
