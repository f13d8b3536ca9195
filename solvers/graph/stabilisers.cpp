#include "graph/stabilisers.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace zermelo::solvers {

Stabilisers::Id Stabilisers::at_start(const Position& start) {
    symmetry_->list_images(start, images_);
    if (members_.size() == 1) members_.emplace_back();
    members_[1].resize(images_.size());
    std::iota(members_[1].begin(), members_[1].end(), 0);
    return after(1, start);
}

Stabilisers::Id Stabilisers::after(Id before, const Position& position) {
    if (before == trivial) return trivial;
    symmetry_->list_images(position, images_);
    std::vector<std::size_t> fixing = members_[before];
    std::erase_if(fixing, [&](std::size_t i) { return game_->key(images_[i]) != game_->key(position); });
    if (fixing.size() <= 1) return trivial;
    const auto id = static_cast<Id>(std::ranges::find(members_, fixing) - members_.begin());
    if (id == members_.size()) members_.push_back(fixing);
    return id;
}

// A symmetry maps positions, so a move is known by the position that it leads to.
void Stabilisers::keep_leading(Id line, const Position& position, std::vector<Move>& moves) {
    if (line == trivial) return;
    std::map<AnyKey, Move> least_move;
    for (const Move move : moves) least_move.emplace(game_->key(game_->play(position, move)), move);
    std::erase_if(moves, [&](Move move) {
        const Position child = game_->play(position, move);
        const Move own = least_move.at(game_->key(child));
        symmetry_->list_images(child, images_);
        return std::ranges::any_of(members_[line], [&](std::size_t i) {
            const auto found = least_move.find(game_->key(images_[i]));
            return found != least_move.end() && found->second < own;
        });
    });
}

}  // namespace zermelo::solvers
