#pragma once

#include "operations/open_table.hpp"

namespace zermelo::api {

// The positions that `export` writes: all of a table's, one of each class, or a sample of either. They come in the
// table's order, with the members of a class together. All of it throws Stopped, Rejection or TooLarge.
class TableRows {
public:
    struct Row {
        const Position& position;
        tablebase::Value value;
    };

    // All three must outlive it.
    TableRows(const OpenTable& open, const ExportOptions& options, solvers::Budget& budget);

    const Game& game() const { return open_.game(); }

    // It gives the same rows each time, and returns their number.
    std::uint64_t for_each(const std::function<void(const Row& row)>& visit);

    // The legal moves of a row. Those with the row's own value are the best. They last until the next call.
    std::span<const solvers::TableReader::RatedMove> moves_of(const Row& row) {
        return reader_.rate_moves(row.position);
    }

private:
    // Of an entry's position. They last until the next call.
    std::span<const Position> rows_of(const Position& position);

    const OpenTable& open_;
    const ExportOptions& options_;
    solvers::Budget& budget_;
    std::size_t memory_;
    solvers::EntryPositions positions_;
    solvers::TableReader reader_;
    bool has_larger_group_;  // than the table uses
};

}  // namespace zermelo::api
