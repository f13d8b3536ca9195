#pragma once

#include "operations/context.hpp"
#include "retrograde/tablebase.hpp"

namespace zermelo::api {

// A table from a file, with its game.
struct OpenTable {
    SharedSetup setup;
    std::shared_ptr<const solvers::Tablebase> table;

    const Game& game() const { return *setup->game; }
    // What a cap leaves for its blocks, and for all else that is done with it.
    std::size_t memory_left(std::size_t memory_cap) const;
};

// Whether the file begins as a table does.
bool is_table(const std::filesystem::path& path);

// Without a `game`, that is the one that the table names. Throws Rejection if the file is damaged or was made with
// other rules, and Error if it cannot be read or is about another game. Messages name the file.
OpenTable open_table(const catalog::Catalog& catalog, const std::filesystem::path& path, std::size_t memory_cap,
                     const std::optional<std::string>& game = std::nullopt);

// What a cap leaves beside the table's EntryPositions, and those. Throws TooLarge.
std::size_t memory_beside_positions(const OpenTable& open, std::size_t memory_cap);
solvers::EntryPositions positions_of(const OpenTable& open, std::size_t memory, solvers::Budget& budget);

// All but the effort. Its classes are the table's entries.
Tabulation stored_summary_of(const OpenTable& open);
// The same with the classes of the whole group. `memory` is for counting those, where the table has not used it.
Tabulation summary_of(const OpenTable& open, std::size_t memory);

}  // namespace zermelo::api
