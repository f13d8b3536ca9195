#include "operations/table_rows.hpp"

#include <random>

#include "graph/traversal.hpp"

namespace zermelo::api {

TableRows::TableRows(const OpenTable& open, const ExportOptions& options, solvers::Budget& budget)
    : open_(open),
      options_(options),
      budget_(budget),
      memory_(memory_beside_positions(open, options.memory)),
      positions_(positions_of(open, memory_, budget)),
      reader_(open.game(), open.table, memory_ / 2),
      has_larger_group_(!reader_.classes().has_whole_group()) {}

std::span<const Position> TableRows::rows_of(const Position& position) {
    if (!options_.up_to_symmetry) return reader_.classes().members(position);
    const bool is_left_out =
        has_larger_group_ && game().key(reader_.classes().symmetry()->representative(position)) != game().key(position);
    return {&position, is_left_out ? 0U : 1U};
}

// A sample takes each row with the chance that leaves all sets of its size equally likely (Knuth's algorithm S).
std::uint64_t TableRows::for_each(const std::function<void(const Row&)>& visit) {
    const tablebase::Tally& tally = open_.table->file.tally;
    std::uint64_t left = tally.positions();
    if (options_.sample && options_.up_to_symmetry)
        left = summary_of(open_, memory_ / 2).positions_up_to_symmetry.value();
    std::mt19937_64 random(options_.seed);
    std::uint64_t rows = 0;
    const auto is_taken = [&] { return !options_.sample || (left > 0 && random() % left-- < *options_.sample - rows); };
    solvers::Meter meter(budget_);
    for (std::size_t block = 0; block < open_.table->file.extents.size(); ++block) {
        for (const solvers::TableReader::Entry entry : reader_.entries_of(block)) {
            if (!meter.spend()) throw solvers::Stopped();
            const Position position = positions_(reader_, entry);
            const tablebase::Value value = tablebase::value_of(entry.code, game().to_move(position));
            for (const Position& member : rows_of(position)) {
                if (!is_taken()) continue;
                visit({member, value});
                ++rows;
            }
        }
    }
    return rows;
}

}  // namespace zermelo::api
