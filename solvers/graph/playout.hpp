#pragma once

#include <random>

#include "zermelo/detail/game.hpp"

namespace zermelo::solvers {

// Plays up to `plies` random moves, and returns where they lead. Before each, `visit` gets the position, its ply and
// its legal moves. Stored files hold digests of such games, so the choice of a move may never change.
Position play_randomly(const Game& game, Position position, int plies, std::mt19937& random, const auto& visit) {
    std::vector<Move> moves;
    for (int ply = 0; ply < plies; ++ply) {
        game.moves(position, moves);
        if (moves.empty()) break;
        visit(position, ply, moves);
        position = game.play(position, moves[random() % moves.size()]);
    }
    return position;
}

}  // namespace zermelo::solvers
