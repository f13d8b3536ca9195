#include "plugin/plugin_tables.hpp"

#include <algorithm>

namespace zermelo::detail {
namespace {

class PluginSymmetry final : public ListedSymmetry {
public:
    PluginSymmetry(const Game& game, const PluginCalls& calls, const Position& start)
        : ListedSymmetry(game), calls_(calls) {
        const std::int32_t order = calls.call("symmetries", calls.table.symmetries);
        if (order < 1 || order > most_listed_symmetries)
            calls.fail("symmetries", fmt::format("their number must be from 1 to {}.", most_listed_symmetries));
        for (std::int32_t symmetry = 0; symmetry < order; ++symmetry) {
            if (game.key(image(start, symmetry)) == game.key(start)) chosen_.push_back(symmetry);
        }
        if (chosen_.empty()) calls.fail("image", "one symmetry must leave every position as it is.");
    }

    const std::vector<std::int32_t>& chosen() const { return chosen_; }

    void list_images(const Position& position, std::vector<Position>& images) const override {
        images.resize(chosen_.size());
        std::ranges::transform(chosen_, images.begin(),
                               [&](std::int32_t symmetry) { return image(position, symmetry); });
    }

private:
    Position image(const Position& position, std::int32_t symmetry) const {
        Position found;
        calls_.call("image", calls_.table.image, &position, symmetry, &found);
        return found;
    }

    const PluginCalls& calls_;
    std::vector<std::int32_t> chosen_;
};

class PluginRanking final : public Ranking {
public:
    PluginRanking(const Game& game, const PluginCalls& calls, const Position& start) : calls_(calls) {
        if (calls.table.symmetries != nullptr) symmetries_ = symmetry_.emplace(game, calls, start).chosen();
        const std::size_t layers = calls.call("layers", calls.table.layers, sizes_.data(), std::size_t{0});
        if (layers < 1 || layers > most_layers)
            calls.fail("layers", fmt::format("their number must be from 1 to {}.", most_layers));
        sizes_.resize(layers);
        calls.call("layers", calls.table.layers, sizes_.data(), layers);
        if (std::ranges::max(sizes_) > most_ranks) calls.fail("layers", "a layer may have at most 2^48 ranks.");
    }

    std::vector<std::uint64_t> layer_sizes() const override { return sizes_; }

    std::optional<LayeredRank> rank(const Position& position) override {
        const Position least = symmetry_ ? symmetry_->representative(position) : position;
        const zermelo_rank found = calls_.call("rank", calls_.table.rank, &least);
        if (found.layer < 0 || found.layer >= std::ssize(sizes_) || found.rank >= sizes_[found.layer])
            calls_.fail("rank", "it gave a rank that is not in one of the layers.");
        return LayeredRank{found.layer, found.rank};
    }

    Position unrank(LayeredRank rank) override {
        Position position;
        calls_.call("unrank", calls_.table.unrank, zermelo_rank{rank.layer, rank.rank}, &position);
        return position;
    }

    RankedNode expand(LayeredRank rank, Needed needed) override {
        zermelo_ranked_node node{};
        const auto fill = [&] {
            return calls_.call("expand_rank", calls_.table.expand_rank, zermelo_rank{rank.layer, rank.rank},
                               needed == Needed::all ? 1 : 0, symmetries_.data(), symmetries_.size(), &node,
                               reinterpret_cast<std::uint64_t*>(children_.data()), children_.size());
        };
        std::size_t count = fill();
        for (; count > children_.size(); count = fill()) children_.resize(count);
        return {calls_.player_of("expand_rank", node.to_move), calls_.outcome_of("expand_rank", node.outcome),
                node.members, std::span(children_).first(count)};
    }

private:
    const PluginCalls& calls_;
    std::optional<PluginSymmetry> symmetry_;
    std::vector<std::int32_t> symmetries_;
    std::vector<std::uint64_t> sizes_;
    std::vector<RankedChild> children_;
};

}  // namespace

std::unique_ptr<Symmetry> make_plugin_symmetry(const Game& game, const PluginCalls& calls, const Position& start) {
    return calls.table.symmetries != nullptr ? std::make_unique<PluginSymmetry>(game, calls, start) : nullptr;
}

std::unique_ptr<Ranking> make_plugin_ranking(const Game& game, const PluginCalls& calls, const Position& start) {
    return calls.table.rank != nullptr ? std::make_unique<PluginRanking>(game, calls, start) : nullptr;
}

}  // namespace zermelo::detail
