#include "checker.hpp"

#include "line_witnesses.hpp"
#include "plain_moving.hpp"
#include "plain_plugin.hpp"
#include "plain_ultimate.hpp"
#include "strategy.hpp"
#include "table_check.hpp"
#include "walk.hpp"
#include "zermelo/detail/board.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::checker {
namespace {

void conclude(Claim claim, Conclusion& conclusion) {
    // To fail within a limit rules nothing out.
    if (!claim.wins && claim.plies != Question::unlimited) return;
    const int lead = claim.wins ? claim.margin.value_or(1) : 1 - claim.margin.value_or(1);  // the prover's least
    const ScoreBounds bounds = claim.prover() == Player::x ? ScoreBounds{.least = lead} : ScoreBounds{.most = -lead};
    std::erase_if(conclusion.possible, [&](Outcome outcome) {
        const int sign = detail::sign_of(outcome);
        return sign < std::min(bounds.least, 1) || sign > std::max(bounds.most, -1);
    });
    ScoreBounds& score = conclusion.score;
    if (claim.margin) score = {std::max(score.least, bounds.least), std::min(score.most, bounds.most)};
}

Switches trusted_switches(const Request& request) {
    const std::span<const Technique> techniques = request.game.knowledge().techniques();
    Switches switches = 0;
    for (const std::string& name : request.header.trusted) {
        const auto found = std::ranges::find(techniques, name, &Technique::name);
        if (found == techniques.end() || !request.recipe.kind.has_own_rules())
            throw Rejection(fmt::format("it cites {}, which is no technique of a plugin here.", detail::quote(name)));
        switches |= Switches{1} << (found - techniques.begin());
    }
    return switches;
}

template <class PlainRules>
Conclusion check_by(const PlainRules& rules, proof::Reader& reader, const Request& request) {
    const typename PlainRules::State start = rules.read(request.header.position, request.header.mover);
    Walk<PlainRules> walk(rules, reader, request.memory,
                          request.moves ? std::optional(request.moves->size()) : std::nullopt);
    Conclusion conclusion;
    for (const Claim claim : request.header.claims) {
        if (claim.margin && request.game.declarations().most_score == 0) throw Rejection("its game has no score.");
        walk.check(start, claim);
        if (request.moves) conclusion.advice.push_back(follow(rules, walk, start, claim, *request.moves));
        conclude(claim, conclusion);
    }
    reader.finish();
    if (!rules.allows_draws() && !walk.allows_endless_play()) std::erase(conclusion.possible, Outcome::draw);
    if (conclusion.possible.empty() || conclusion.score.least > conclusion.score.most)
        throw Rejection("its claims contradict each other, so the plugin is unsound.");
    conclusion.nodes = walk.nodes();
    return conclusion;
}

// Calls `use` with the plain rules of a game.
auto with_rules(const detail::Recipe& recipe, const Game& game, const auto& use) {
    const Spec& spec = recipe.spec;
    if (recipe.kind.board) {
        const Board board = recipe.kind.board(spec);
        const std::vector<Line> overlines = recipe.kind.overlines_in(spec);
        if (board.cells <= 64) return use(WitnessedLines<64>(board, overlines, spec));
        if (board.cells <= 128) return use(WitnessedLines<128>(board, overlines, spec));
        if (board.cells <= 256) return use(WitnessedLines<256>(board, overlines, spec));
        return use(WitnessedLines<detail::most_cells>(board, overlines, spec));
    }
    if (recipe.kind.plugin.empty()) {
        const std::string& name = recipe.kind.name;
        if (name == "ultimate") return use(PlainUltimate(spec));
        if (name == "vanishing" || name == "morris") return use(PlainMoving(spec, name == "vanishing"));
    }
    if (game.key_words() <= 3) return use(PlainPlugin<3>(game));
    return use(PlainPlugin<std::tuple_size_v<AnyKey>>(game));
}

}  // namespace

Conclusion check(proof::Reader& reader, const Request& request) {
    if (const Switches trusted = trusted_switches(request); trusted != 0) {
        if (request.game.knowledge().search_key_words(trusted) <= 3)
            return check_by(TrustedPlugin<3>(request.game, trusted), reader, request);
        return check_by(TrustedPlugin<std::tuple_size_v<AnyKey>>(request.game, trusted), reader, request);
    }
    return with_rules(request.recipe, request.game,
                      [&](const auto& rules) { return check_by(rules, reader, request); });
}

void check_table(TableSource& source, const TableRequest& request) {
    with_rules(request.recipe, request.game, [&](const auto& rules) { TableCheck(rules, request).check(source); });
}

}  // namespace zermelo::checker
