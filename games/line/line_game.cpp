#include "line/line_game.hpp"

#include <fmt/core.h>

#include "line/line_rules.hpp"
#include "topologies/grid.hpp"
#include "zermelo/game_of.hpp"

namespace zermelo::games {
namespace {

template <int Capacity, int... Wider>
std::unique_ptr<Game> make_narrowest(std::integer_sequence<int, Capacity, Wider...> /*capacities*/, std::string spec,
                                     const Topology& topology, int k) {
    if (topology.cells() <= Capacity) {
        using Narrow = LineRules<Capacity>;
        return std::make_unique<GameOf<Narrow>>(std::move(spec), Narrow(LineBoard(topology, k)));
    }
    if constexpr (sizeof...(Wider) > 0) {
        return make_narrowest(std::integer_sequence<int, Wider...>{}, std::move(spec), topology, k);
    } else {
        throw Error(fmt::format("{} has {} cells, and the limit is {}.", spec, topology.cells(), Capacity));
    }
}

}  // namespace

std::unique_ptr<Game> make_line_game(std::string spec, const Topology& topology, int k) {
    return make_narrowest(LineCapacities{}, std::move(spec), topology, k);
}

detail::GameKind line_game_kind(const detail::TopologyKind& topology) {
    std::vector<Parameter> parameters = topology.parameters;
    parameters.push_back({.name = "k",
                          .summary = "stones in a line",
                          .fallback = "3",
                          .least = 1,
                          .most = Grid::longest_side,
                          .is_size = true});
    parameters.push_back({.name = "rule",
                          .summary = "normal: the first to complete a line wins",
                          .fallback = "normal",
                          .choices = {"normal"},
                          .hides_fallback = true});
    const auto make = [make_topology = topology.make](const Spec& spec) {
        return make_line_game(spec.text(), *make_topology(spec), spec.integer("k"));
    };
    return {topology.name, "k or more in a row on " + topology.summary, std::move(parameters), make, line_techniques};
}

}  // namespace zermelo::games
