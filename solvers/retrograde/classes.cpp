#include "retrograde/classes.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "graph/playout.hpp"
#include "zermelo/detail/digest.hpp"

namespace zermelo::solvers {

Classes::Classes(const Game& game, const Position& origin, bool may_rank)
    : game_(game),
      symmetry_(game.knowledge().symmetry(origin)),
      ranking_(may_rank ? game.knowledge().ranking(origin) : nullptr) {
    if (!symmetry_) return;
    symmetry_->list_images(origin, images_);
    order_ = images_.size();
}

std::optional<AnyKey> Classes::key_of(const Position& position) {
    if (!ranking_) return game_.key(least_member(position));
    const std::optional<LayeredRank> rank = ranking_->rank(position);
    return rank ? std::optional(AnyKey{key_of(*rank)}) : std::nullopt;
}

Position Classes::least_member(const Position& position) {
    if (order_ == 1) return position;
    symmetry_->list_images(position, images_);
    return detail::least_by_key(game_, images_);
}

std::span<const Position> Classes::members(const Position& position) {
    members_ = {position};
    if (order_ == 1) return members_;
    symmetry_->list_images(position, images_);
    keyed_.clear();
    for (const Position& image : images_) keyed_.emplace_back(game_.key(image), &image);
    std::ranges::sort(keyed_);
    members_.clear();
    for (std::size_t i = 0; i < keyed_.size(); ++i) {
        if (i == 0 || keyed_[i].first != keyed_[i - 1].first) members_.push_back(*keyed_[i].second);
    }
    return members_;
}

std::uint32_t Classes::count_members(const Position& position) {
    if (order_ == 1) return 1;
    symmetry_->list_images(position, images_);
    const std::size_t fixing = detail::count_fixing(game_, position, images_);
    return static_cast<std::uint32_t>(order_ / std::max<std::size_t>(fixing, 1));
}

std::string sample_of_keys(Classes& classes, const Position& start) {
    constexpr int games = 20;
    constexpr int most_plies = 100;
    std::mt19937 random(1);
    detail::Digest digest;
    const auto add = [&](const Position& position, int /*ply*/, const std::vector<Move>& /*moves*/) {
        const AnyKey key = classes.key_of(position).value_or(AnyKey{});
        digest.add(fmt::format("{}\n", fmt::join(std::span(key).first(classes.key_words()), " ")));
    };
    for (int played = 0; played < games; ++played) play_randomly(classes.game(), start, most_plies, random, add);
    return digest.text();
}

}  // namespace zermelo::solvers
