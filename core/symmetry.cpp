#include "zermelo/detail/symmetry.hpp"

#include <algorithm>

namespace zermelo::detail {

Position least_by_key(const Game& game, const std::vector<Position>& images) {
    const Position* least = images.data();
    AnyKey least_key = game.key(*least);
    for (const Position& image : std::span(images).subspan(1)) {
        if (const AnyKey key = game.key(image); key < least_key) std::tie(least, least_key) = std::pair(&image, key);
    }
    return *least;
}

std::size_t count_fixing(const Game& game, const Position& position, const std::vector<Position>& images) {
    return std::ranges::count(images, game.key(position), [&](const Position& image) { return game.key(image); });
}

std::string ListedSymmetry::order() const {
    list_images(game_.start(std::nullopt), images_);
    return std::to_string(images_.size());
}

Position ListedSymmetry::representative(const Position& position) const {
    list_images(position, images_);
    return least_by_key(game_, images_);
}

std::string ListedSymmetry::stabiliser_order(const Position& position) const {
    list_images(position, images_);
    return std::to_string(count_fixing(game_, position, images_));
}

}  // namespace zermelo::detail
