#include "search/minimax.hpp"

namespace zermelo::solvers {

Verdict minimax(const Game& game, const Position& position, Question question, Meter& meter,
                const detail::SearchPath& path) {
    if (const auto outcome = game.outcome(position)) return game.verdict_at_end(position, *outcome, question);
    if (question.plies == 0) return Verdict::no;
    if (!meter.spend()) return Verdict::open;

    // The attacker needs one move that wins; the defender, one that does not lose.
    const bool attacking = game.to_move(position) == question.attacker;
    std::vector<Move> moves;
    game.moves(position, moves);
    for (const Move move : moves) {
        const Verdict verdict = minimax(game, game.play(position, move), question.next(), meter, path.then(move));
        if (verdict != verdict_of(!attacking)) return verdict;
    }
    return verdict_of(!attacking);
}

namespace {

class Minimax final : public Search {
public:
    using Search::Search;

private:
    std::vector<RootMove> search_root(const Position& position, Question question, Budget& budget) override {
        Meter meter(budget);
        if (!meter.spend()) return {};
        std::vector<Move> moves;
        game().moves(position, moves);
        report_moves(moves.size());

        const Verdict failure = verdict_of(game().to_move(position) != question.attacker);
        const detail::SearchPath path(game(), position);
        std::vector<RootMove> roots;
        for (const Move move : moves) {
            const Verdict verdict =
                minimax(game(), game().play(position, move), question.next(), meter, path.then(move));
            roots.push_back({move, ProofNumbers::of(verdict)});
            if (verdict != failure) break;
            report_move_settled();
        }
        return roots;
    }
};

}  // namespace

std::unique_ptr<Search> make_minimax(const Game& game, SearchOptions options) {
    options.threads = 1;
    return std::make_unique<Minimax>(game, std::move(options));
}

}  // namespace zermelo::solvers
