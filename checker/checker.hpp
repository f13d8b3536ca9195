#pragma once

#include <optional>
#include <span>

#include "zermelo/detail/proof_file.hpp"
#include "zermelo/detail/registry.hpp"
#include "zermelo/detail/symmetry.hpp"
#include "zermelo/detail/table_file.hpp"

// Checks a proof or a table by rules of its own. It believes nothing that a solver has done.
namespace zermelo::checker {

struct Request {
    const proof::Header& header;
    const detail::Recipe& recipe;                            // of the header's game
    const Game& game;                                        // asked only if it is a plugin's
    std::size_t memory;                                      // in bytes
    std::optional<std::span<const proof::Code>> moves = {};  // if advice is wanted
};

// What the prover of one claim makes of the request's moves.
struct Advice {
    std::size_t followed = 0;         // the moves before the first that is not the prover's choice
    std::optional<proof::Code> move;  // its choice after those, unless it is not to move or has nothing left to show
};

struct Conclusion {
    std::vector<Outcome> possible{Outcome::x_wins, Outcome::draw, Outcome::o_wins};
    std::uint64_t nodes = 0;
    ScoreBounds score = {};           // by the claims that have a margin
    std::vector<Advice> advice = {};  // by claim
};

// The positions that it has to remember do not fit.
class OutOfMemory : public std::exception {};

// Reads the steps that follow the header. Throws Rejection unless they show every claim.
Conclusion check(proof::Reader& reader, const Request& request);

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
