#include <fmt/format.h>

#include "benchmark/parts.hpp"
#include "graph/playout.hpp"
#include "operations/open_table.hpp"

namespace zermelo::benchmark {

void time_look_ups(const std::string& file, const std::vector<std::string>& plugins) {
    const api::OpenTable open = api::open_table(*catalog::catalog_of(plugins), file, detail::usual_memory_cap);
    std::mt19937 random(1);
    std::vector<Position> positions;
    const auto keep = [&](const Position& position, int /*ply*/, const auto& /*moves*/) {
        positions.push_back(position);
    };
    while (positions.size() < 20'000) solvers::play_randomly(open.game(), open.table->start, 30, random, keep);
    std::shuffle(positions.begin(), positions.end(), random);

    const auto microseconds = [&](solvers::TableReader& reader) {
        const solvers::Budget clock;
        for (const Position& position : positions) reader.find_child(position);
        return 1e6 * clock.seconds() / static_cast<double>(positions.size());
    };
    // With no memory it keeps only the last block, which the next position seldom shares.
    solvers::TableReader cold(open.game(), open.table, 0);
    solvers::TableReader warm(open.game(), open.table, detail::usual_memory_cap);
    microseconds(warm);
    fmt::print("    a look-up takes {:.1f} µs cold, and {:.2f} µs warm\n", microseconds(cold), microseconds(warm));
}

}  // namespace zermelo::benchmark
