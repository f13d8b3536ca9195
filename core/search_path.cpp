#include "zermelo/detail/search_path.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "zermelo/detail/move_list.hpp"
#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo::detail {

std::vector<Move> SearchPath::moves_since(std::size_t depth) const {
    std::vector<Move> moves(depth_ - depth);
    for (const SearchPath* step = this; step->depth_ > depth; step = step->parent_)
        moves[step->depth_ - depth - 1] = step->move_;
    return moves;
}

void SearchPath::refuse_length() const { refuse_endless_play(*game_, *start_, moves()); }

void refuse_cycle(const Game& game, Position position, std::span<const Move> moves) {
    std::map<AnyKey, std::size_t> depths{{game.key(position), 0}};
    std::vector<Move> legal;
    for (std::size_t depth = 1; depth <= moves.size(); ++depth) {
        game.moves(position, legal);
        if (!std::ranges::binary_search(legal, moves[depth - 1])) return;
        position = game.play(position, moves[depth - 1]);
        const std::size_t first = depths.emplace(game.key(position), depth).first->second;
        if (first == depth) continue;
        throw Cycle(fmt::format("{} has a cycle: from position {}, playing \"{}\" leads back to it.", game.spec(),
                                quote(game.write_position(position)),
                                write_moves(game, moves.subspan(first, depth - first))));
    }
}

void refuse_looping_key(const Game& game, const Position& position) {
    throw Cycle(
        fmt::format("{} has a cycle: play from position {} leads to one with the same search key. check-game "
                    "shows the moves.",
                    game.spec(), quote(game.write_position(position))));
}

void refuse_endless_play(const Game& game, const Position& start, std::span<const Move> moves) {
    refuse_cycle(game, start, moves);
    throw EndlessPlay(fmt::format("play goes on for more than {} plies, the most that Zermelo follows.", max_plies));
}

}  // namespace zermelo::detail
