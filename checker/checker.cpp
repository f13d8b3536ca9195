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
CheckedPart check_by(const PlainRules& rules, proof::Part& part, const Request& request) {
    const proof::Header& whole = request.header;
    Walk<PlainRules> walk(rules, part, request);
    CheckedPart checked{part.number, std::string(name(part.header.mover)) + part.header.position};
    for (const Claim claim : part.header.claims) {
        if (claim.margin && request.game.declarations().most_score == 0) throw Rejection("its game has no score.");
        if (!walk.check(claim)) break;
        if (part.header.position != whole.position || part.header.mover != whole.mover) continue;
        for (std::size_t i = 0; i < whole.claims.size(); ++i) {
            if (whole.claims[i] == claim)
                checked.claims[i] = request.moves ? follow(rules, walk, claim, request) : Advice();
        }
    }
    part.reader.finish();
    checked.allows_draws = rules.allows_draws();
    walk.report(checked);
    return checked;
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

CheckedPart check_part(proof::Part& part, const Request& request) {
    if (const proof::Header& own = part.header;
        part.number > 0 && !(own.game.empty() && own.rule_file.empty() && own.trusted.empty()))
        throw Rejection("it goes on with another proof.");
    if (const Switches trusted = trusted_switches(request); trusted != 0) {
        if (request.game.knowledge().search_key_words(trusted) <= 3)
            return check_by(TrustedPlugin<3>(request.game, trusted), part, request);
        return check_by(TrustedPlugin<std::tuple_size_v<AnyKey>>(request.game, trusted), part, request);
    }
    return with_rules(request.recipe, request.game, [&](const auto& rules) { return check_by(rules, part, request); });
}

void check_table(TableSource& source, const TableRequest& request) {
    with_rules(request.recipe, request.game, [&](const auto& rules) { TableCheck(rules, request).check(source); });
}

}  // namespace zermelo::checker
