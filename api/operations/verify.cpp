#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

#include "operations/open_proof.hpp"
#include "operations/operations.hpp"
#include "operations/results.hpp"
#include "operations/verify_table.hpp"
#include "zermelo/detail/notation.hpp"
#include "zermelo/detail/table_file.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::api {
namespace {

using checker::Conclusion;
using proof::Claim;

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
// Returns the reply in words.
std::string add_reply(Verified& verified, const OpenProof& proof, const Conclusion& conclusion,
                      std::span<const Move> moves) {
    const Game& game = proof.game();
    const Position end = detail::play_moves(game, proof.position(), moves);
    std::vector<std::string> departures;
    for (const checker::Advice& advice : conclusion.advice) {
        if (advice.followed == moves.size()) continue;
        const Position before = detail::play_moves(game, proof.position(), moves.first(advice.followed));
        departures.push_back(fmt::format("at move {} its {} plays {}, not {}", advice.followed + 1,
                                         name(game.to_move(before)),
                                         game.notation().describe_move(proof.move_of(advice.move.value(), before)),
                                         game.notation().describe_move(moves[advice.followed])));
    }
    if (departures.size() == conclusion.advice.size())
        throw Error(fmt::format("the proof is valid, but the moves leave it: {}.", fmt::join(departures, "; and ")));
    if (const std::optional<Outcome> outcome = game.outcome(end))
        return outcome == Outcome::draw ? "none, as the game is drawn"
                                        : fmt::format("none, as {} has won", name(*outcome));
    for (const std::size_t i : strongest_first(proof.header().claims)) {
        const checker::Advice& advice = conclusion.advice[i];
        if (advice.followed < moves.size() || !advice.move) continue;
        return verified.give_reply(game, game.to_move(end), proof.move_of(*advice.move, end));
    }
    const auto is_own = [&](Claim claim) { return claim.prover() == game.to_move(end); };
    if (!proof.header().trusted.empty() && departures.empty() && std::ranges::any_of(proof.header().claims, is_own))
        return "none, as the proof rests on a hook here, and that names no move";
    return fmt::format("none for {}, who is to move{}. Add any legal move to the list", name(game.to_move(end)),
                       departures.empty() ? "" : " and has left the proof");
}

void check_proof(const ProofCheck& elsewhere, const catalog::Catalog& catalog, const VerifyOptions& options,
                 Verified& verified) {
    solvers::Budget budget({.stop = options.stop});
    std::optional<OpenProof> proof;
    const auto refusal = [&](const Error& error) {
        return fmt::format("cannot check {}: {}", detail::quote(verified.file), error.what());
    };
    try {
        ChecksummedFile file(verified.file, proof::proof_envelope, options.memory);
        if (file.starts_with(tablebase::table_envelope.magic)) throw Error("a table must be a file, and not a pipe.");
        proof.emplace(std::move(file), catalog.registry(), options.memory);
    } catch (const proof::Rejection&) {
        throw;
    } catch (const TooLarge& error) {
        throw TooLarge(refusal(error));
    } catch (const Error& error) {
        throw Error(refusal(error));
    }
    const Game& game = proof->game();
    const proof::Header& header = proof->header();
    static_cast<Subject&>(verified) = {game.spec(), header.position, header.mover, ""};
    if (options.game)
        require_game(catalog.registry().read_recipe(*options.game, options.memory), proof->recipe(), *options.game);
    const std::vector<Move> moves =
        detail::read_moves(game, proof->position(), options.moves.value_or(""), options.notation);
    const solvers::Heartbeat heartbeat(budget, [&] {
        if (options.progress) options.progress({.seconds = budget.seconds()});
    });
    const auto poll = [&] {
        if (!budget.poll()) throw Error("the check was stopped before its end.");
    };
    proof->on_progress(poll);
    const Conclusion conclusion = options.moves ? proof->check(moves)
                                  : elsewhere   ? elsewhere(*proof, poll)
                                                : proof->check();

    verified.valid = true;
    verified.possible = conclusion.possible;
    if (conclusion.possible.size() == 1) verified.result = conclusion.possible.front();
    verified.plies = exact_plies(header.claims);
    if (verified.plies && game.outcome(proof->position())) verified.plies = 0;
    if (const Claim claim = header.claims.front();
        header.claims.size() == 1 && claim.attacker == header.mover && claim.plies != Question::unlimited) {
        verified.within = claim.plies;
        verified.wins = claim.wins;
    }
    if (const auto [least, most] = conclusion.score; header.claims.front().margin) {
        const int declared = game.declarations().most_score;
        verified.score_bounds = {std::max(least, -declared), std::min(most, declared)};
        if (least == most) verified.score = least;
    }
    verified.trusted = header.trusted;
    verified.trusts_no_draws =
        !header.trusted.empty() && !game.allows_draws() && std::ranges::none_of(header.claims, &Claim::wins);
    verified.nodes = conclusion.nodes;
    verified.bytes = proof->bytes();
    verified.parts = conclusion.parts;
    verified.seconds = detail::to_microseconds(budget.seconds());
    verified.describe(proof->recipe(), game, proof->position());
    verified.claims = header.claims;
    if (options.moves) verified.reply_in_words = add_reply(verified, *proof, conclusion, moves);
}

}  // namespace

void Verified::describe(const detail::Recipe& recipe, const Game& rules, const Position& at) {
    rule_file = recipe.rule_file;
    trusts = recipe.kind.plugin;
    trusts_rules = recipe.kind.has_own_rules();
    picture = rules.drawing().draw(at);
}

std::string Verified::give_reply(const Game& rules, Player mover, Move move) {
    reply = rules.write_move(move);
    reply_name = rules.notation().name_move(move);
    return fmt::format("{} plays {}", name(mover), rules.notation().describe_move(move));
}

Verified verify_file(const catalog::Catalog& catalog, const std::string& path, const VerifyOptions& options) {
    return verify_file_by(nullptr, catalog, path, options);
}

Verified verify_file_by(const ProofCheck& check, const catalog::Catalog& catalog, const std::string& path,
                        const VerifyOptions& options) {
    Verified verified;
    verified.file = path;
    verified.possible = solvers::Proved().possible;
    verified.is_table = is_table(path);
    try {
        verified.is_table ? check_table(catalog, options, verified) : check_proof(check, catalog, options, verified);
    } catch (const proof::Rejection& rejection) {
        verified.reason = rejection.what();
    } catch (const checker::OutOfMemory&) {
        throw TooLarge(fmt::format("cannot check {}: its positions do not fit in a memory cap of {}M. Raise --memory.",
                                   detail::quote(path), options.memory >> 20));
    }
    return verified;
}

}  // namespace zermelo::api
