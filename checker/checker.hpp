#pragma once

#include <optional>
#include <span>

#include "join.hpp"
#include "zermelo/detail/registry.hpp"
#include "zermelo/detail/symmetry.hpp"
#include "zermelo/detail/table_file.hpp"

// Checks a proof or a table by rules of its own. It believes nothing that a solver has done.
namespace zermelo::checker {

struct Request {
    const proof::Header& header;   // of the first part
    const detail::Recipe& recipe;  // of its game
    const Game& game;              // asked only if it is a plugin's
    FreeMemory& memory;
    // If advice is wanted. No verdict depends on these two.
    std::optional<std::span<const proof::Code>> moves = {};
    std::function<std::unique_ptr<proof::Part>(std::size_t number)> open_again = {};
};

// The part's position must be one of its game. Throws Rejection unless its steps are sound, or OutOfMemory.
CheckedPart check_part(proof::Part& part, const Request& request);

// A member of a class of positions, with the value that a table gives the class.
struct TableEntry {
    Position position;
    tablebase::Value value;
};

// Goes through some of a table's entries. Each entry must always come with the same position.
class TableSource {
public:
    virtual ~TableSource() = default;

    // With the entry of the position after each legal move, in order. False after the last.
    virtual bool next(TableEntry& entry, std::vector<TableEntry>& children) = 0;
};

struct TableRequest {
    const proof::Header& header;
    const detail::Recipe& recipe;
    const Game& game;  // writes the entries' positions; and is asked for its rules only if it is a plugin's
    TableEntry start;
    std::vector<proof::CellMap> symmetries;
    const detail::Symmetry* trusted_symmetry;  // of a plugin, if it has any
};

// Throws Rejection unless the entries are sound. Once all of a table's are, on any threads, each has its true value.
void check_table(TableSource& source, const TableRequest& request);

}  // namespace zermelo::checker
