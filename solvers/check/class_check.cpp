#include "check/class_check.hpp"

#include <fmt/format.h>

#include <set>

#include "zermelo/detail/knowledge.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::solvers {
namespace {

// Null if there is none.
const char* difference_at_sight(const Game& game, const Position& position, const Position& image) {
    if (game.to_move(image) != game.to_move(position)) return "another side to move";
    if (game.outcome(image) != game.outcome(position)) return "another outcome";
    return game.outcome(image) && game.score(image) != game.score(position) ? "another score" : nullptr;
}

}  // namespace

// Each position is compared with one of its images, and the symmetries take turns.
std::optional<Fault> check_symmetries(PositionGraph& graph) {
    const Game& game = graph.game();
    const std::unique_ptr<detail::Symmetry> symmetry = game.knowledge().symmetry(graph[0].position);
    if (!symmetry) return std::nullopt;
    const auto class_of = [&](const Position& position) { return game.key(symmetry->representative(position)); };
    const auto children_of = [&](const Position& position) {
        std::set<AnyKey> classes;
        for (const Move move : graph.legal_moves(position)) classes.insert(class_of(game.play(position, move)));
        return classes;
    };
    std::vector<Position> images;
    return graph.first_flaw("symmetry", [&](const Position& position, std::size_t turn) -> std::string {
        symmetry->list_images(position, images);
        const Position image = images[turn % images.size()];
        const char* how = difference_at_sight(game, position, image);
        if (how == nullptr && class_of(image) != class_of(position)) how = "other images";
        if (how == nullptr && children_of(image) != children_of(position)) how = "moves that lead elsewhere";
        if (how == nullptr) return "";
        return fmt::format("has the image {}, which has {}.", detail::quote(game.write_position(image)), how);
    });
}

std::optional<Fault> check_ranks(PositionGraph& graph) {
    const Game& game = graph.game();
    const std::unique_ptr<detail::Ranking> ranking = game.knowledge().ranking(graph[0].position);
    if (!ranking) return std::nullopt;
    const std::unique_ptr<detail::Symmetry> symmetry = game.knowledge().symmetry(graph[0].position);
    const auto flaw_in = [&](const Position& position) -> std::string {
        const LayeredRank rank = ranking->rank(position).value();
        const Position back = ranking->unrank(rank);
        if (game.key(back) != game.key(symmetry ? symmetry->representative(position) : position))
            return fmt::format("has a rank that unrank() turns into {}.", detail::quote(game.write_position(back)));
        std::set<std::tuple<int, std::uint64_t, bool>> wanted;
        for (const Move move : graph.legal_moves(back)) {
            const Position child = game.play(back, move);
            const LayeredRank next = ranking->rank(child).value();
            wanted.emplace(next.layer - rank.layer, next.rank, game.to_move(child) == game.to_move(back));
        }
        const detail::RankedNode node = ranking->expand(rank, detail::Needed::all);
        decltype(wanted) found;
        for (const detail::RankedChild child : node.children)
            found.emplace(child.is_in_next_layer() ? 1 : 0, child.rank(), child.keeps_turn());
        const bool agrees = found == wanted && node.mover == game.to_move(back) && node.outcome == game.outcome(back);
        return agrees ? "" : "has another side, outcome or children by its rank than by the rules.";
    };
    return graph.first_flaw("rank", [&](const Position& position, std::size_t /*turn*/) {
        try {
            return flaw_in(position);
        } catch (const Error& error) {
            return fmt::format("cannot be ranked: {}", error.what());
        }
    });
}

}  // namespace zermelo::solvers
