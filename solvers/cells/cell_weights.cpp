#include "cells/cell_weights.hpp"

#include "guidance/weights_bytes.hpp"
#include "zermelo/detail/embed.hpp"
#include "zermelo/detail/lazy.hpp"

// docs/solvers.md has the commands that made them.
ZERMELO_EMBED(zones_weights, ZERMELO_CELL_WEIGHTS "/zones.weights")
ZERMELO_EMBED(moves_weights, ZERMELO_CELL_WEIGHTS "/moves.weights")
ZERMELO_EMBED(shapes_weights, ZERMELO_CELL_WEIGHTS "/shapes.weights")

namespace zermelo::solvers {
namespace {

constexpr std::uint32_t cell_weights_version = 1;

std::string_view magic_of(CellTask task) { return task == CellTask::zones ? "ZERMELOL" : "ZERMELOM"; }

}  // namespace

std::string write_cell_weights(const CellNetwork& network) {
    std::string file(magic_of(network.task));
    append_number(file, cell_weights_version);
    CellNetwork::for_each_run(
        [&](const auto& run) {
            for (const auto number : run) append_number(file, number);
        },
        network);
    append_checksum(file);
    return file;
}

CellNetwork read_cell_weights(std::string_view file, CellTask task) {
    std::string_view rest = weights_in(file, magic_of(task), cell_weights_version);
    CellNetwork network{{task}};
    CellNetwork::for_each_run(
        [&](auto& run) {
            std::memcpy(run.data(), take_bytes(rest, sizeof run[0] * run.size()).data(), sizeof run[0] * run.size());
            for (auto& number : run) boost::endian::little_to_native_inplace(number);
        },
        network);
    if (!rest.empty()) throw Error("its length is not that of its network.");
    return network;
}

const CellNetwork& shipped_cell_network(ShippedWeights weights) {
    static const std::array files{zones_weights(), moves_weights(), shapes_weights()};
    static const std::array<detail::Lazy<CellNetwork>, files.size()> networks;
    const auto place = static_cast<std::size_t>(weights);
    const CellTask task = weights == ShippedWeights::zones ? CellTask::zones : CellTask::moves;
    return networks[place].get([&] { return read_cell_weights(files[place], task); });
}

}  // namespace zermelo::solvers
