#include "checker.hpp"

#include "line_witnesses.hpp"
#include "plain_moving.hpp"
#include "plain_plugin.hpp"
#include "plain_ultimate.hpp"
#include "strategy.hpp"
#include "table_check.hpp"
#include "walk.hpp"
#include "zermelo/detail/board.hpp"

namespace zermelo::checker {
namespace {

template <class PlainRules>
Conclusion check_by(const PlainRules& rules, proof::Reader& reader, const Request& request) {
    const typename PlainRules::State start = rules.read(request.header.position, request.header.mover);
    Walk<PlainRules> walk(rules, reader, request.memory,
                          request.moves ? std::optional(request.moves->size()) : std::nullopt);
    Conclusion conclusion;
    if (!rules.allows_draws()) std::erase(conclusion.possible, Outcome::draw);
    for (const Claim claim : request.header.claims) {
        walk.check(start, claim);
        if (request.moves) conclusion.advice.push_back(follow(rules, walk, start, claim, *request.moves));
        // To fail within a limit rules nothing out.
        if (claim.wins || claim.plies == Question::unlimited)
            std::erase_if(conclusion.possible, [&](Outcome outcome) { return !claim.is_met_by(outcome); });
    }
    reader.finish();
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
    return with_rules(request.recipe, request.game,
                      [&](const auto& rules) { return check_by(rules, reader, request); });
}

void check_table(TableSource& source, const TableRequest& request) {
    with_rules(request.recipe, request.game, [&](const auto& rules) { TableCheck(rules, request).check(source); });
}

}  // namespace zermelo::checker
