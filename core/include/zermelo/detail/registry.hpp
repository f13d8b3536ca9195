#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "zermelo/game.hpp"
#include "zermelo/spec.hpp"
#include "zermelo/topology.hpp"

namespace zermelo::detail {

// A family of games or boards: what a spec's name stands for.
template <class Product>
struct Kind {
    std::string name;
    std::string summary;
    std::vector<Parameter> parameters;
    std::function<std::unique_ptr<Product>(const Spec&)> make;
    std::span<const Technique> techniques = {};
};

using GameKind = Kind<Game>;
using TopologyKind = Kind<Topology>;

class Registry {
public:
    // Both throw Error if the name is taken.
    void add(GameKind kind);
    void add(TopologyKind kind);

    const std::vector<GameKind>& games() const { return games_; }
    const std::vector<TopologyKind>& topologies() const { return topologies_; }

    // Reads `name`, `name5` or either with `:key=value,…`. Throws Error.
    std::unique_ptr<Game> make_game(std::string_view spec) const;

private:
    std::vector<GameKind> games_;
    std::vector<TopologyKind> topologies_;
};

}  // namespace zermelo::detail
