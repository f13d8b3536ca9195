#include "zermelo/detail/registry.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo::detail {
namespace {

template <class Product>
bool has_name(const std::vector<Kind<Product>>& kinds, std::string_view name) {
    return std::ranges::any_of(kinds, [&](const auto& kind) { return lower_case(kind.name) == lower_case(name); });
}

template <class Product>
void add_to(std::vector<Kind<Product>>& kinds, Kind<Product> kind) {
    if (has_name(kinds, kind.name)) throw Error(fmt::format("the name {} is already taken.", quote(kind.name)));
    kinds.push_back(std::move(kind));
}

}  // namespace

void Registry::add(GameKind kind) { add_to(games_, std::move(kind)); }

void Registry::add(TopologyKind kind) { add_to(topologies_, std::move(kind)); }

std::unique_ptr<Game> Registry::make_game(std::string_view spec) const {
    const std::size_t colon = spec.find(':');
    const std::string_view head = trim(spec.substr(0, colon));
    const std::string_view settings = colon == std::string_view::npos ? "" : trim(spec.substr(colon + 1));
    const std::size_t name_length = has_name(games_, head) ? head.size() : head.find_last_not_of("0123456789") + 1;
    const std::string_view name = name_length == 0 ? head : head.substr(0, name_length);

    const GameKind& kind = games_[choose(name, names_of(games_), "game")];
    return kind.make(Spec(kind.name, kind.parameters, head.substr(name.size()), settings));
}

}  // namespace zermelo::detail
