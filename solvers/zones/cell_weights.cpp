#include "zones/cell_weights.hpp"

#include "guidance/weights_bytes.hpp"

asm(".pushsection .rodata\nzermelo_line_weights: .incbin \"" ZERMELO_LINE_WEIGHTS
    "\"\n1: .balign 4\nzermelo_line_size: .long 1b - zermelo_line_weights\n.popsection");
extern "C" [[gnu::visibility("hidden")]] const char zermelo_line_weights[];
extern "C" [[gnu::visibility("hidden")]] const std::uint32_t zermelo_line_size;

namespace zermelo::solvers {
namespace {

constexpr std::string_view cell_weights_magic = "ZERMELOL";
constexpr std::uint32_t cell_weights_version = 1;

}  // namespace

std::string write_cell_weights(const CellNetwork& network) {
    std::string file(cell_weights_magic);
    append_number(file, cell_weights_version);
    CellNetwork::for_each_run(
        [&](const auto& run) {
            for (const auto number : run) append_number(file, number);
        },
        network);
    append_checksum(file);
    return file;
}

CellNetwork read_cell_weights(std::string_view file) {
    std::string_view rest = weights_in(file, cell_weights_magic, cell_weights_version);
    CellNetwork network{};
    CellNetwork::for_each_run(
        [&]<class Run>(Run& run) {
            for (auto& number : run) number = take_number<typename Run::value_type>(rest);
        },
        network);
    if (!rest.empty()) throw Error("its length is not that of its network.");
    return network;
}

const CellNetwork& shipped_cell_network() {
    static const CellNetwork network = read_cell_weights({zermelo_line_weights, zermelo_line_size});
    return network;
}

}  // namespace zermelo::solvers
