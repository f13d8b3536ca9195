#pragma once

#include <deque>

#include "retrograde/classes.hpp"
#include "search/budget.hpp"
#include "zermelo/detail/table_file.hpp"

// Reading a table of every position. All of it throws tablebase::Rejection if the file is damaged.
namespace zermelo::solvers {

// A table with the positions that it was made from. Many threads may use it.
struct Tablebase {
    tablebase::TableFile file;
    Position start;
    Position origin;         // as in its TablePlan
    bool is_stored = false;  // a user has named it, so no other may take its place
};

// Looks positions up. It reads only the blocks that they lie in, and keeps the latest. It serves one thread.
class TableReader {
public:
    struct Entry {
        std::uint64_t number = 0;      // in the whole table
        std::uint64_t first_word = 0;  // of its key
        tablebase::Code code = 0;
    };

    // `memory` is for the blocks, in bytes.
    TableReader(const Game& game, std::shared_ptr<const Tablebase> table, std::size_t memory);

    const std::shared_ptr<const Tablebase>& table() const { return table_; }
    Classes& classes() { return classes_; }

    // Empty if the table does not hold the position.
    std::optional<Entry> find(const Position& position);
    std::optional<tablebase::Value> value(const Position& position);
    // For the child of a position that it holds, where a missing one is damage.
    Entry find_child(const Position& child);
    // Throws an Error that says what the table holds.
    [[noreturn]] void refuse(const Position& position) const;

    struct RatedMove {
        Move move = 0;
        tablebase::Value value;  // its plies count the move itself
    };
    // The legal moves of a position that it holds, in ascending order. They last until the next call.
    std::vector<RatedMove>& rate_moves(const Position& position);

    std::vector<Entry> entries_of(std::size_t number);

private:
    const tablebase::Block& block(std::size_t number);

    std::shared_ptr<const Tablebase> table_;
    Classes classes_;
    std::size_t memory_;
    std::vector<std::uint64_t> first_keys_;     // of the blocks, back to back
    std::vector<std::uint64_t> first_numbers_;  // of their entries
    tablebase::BlockDecoder decoder_;
    std::vector<std::unique_ptr<tablebase::Block>> blocks_;
    std::deque<std::size_t> kept_;  // the oldest first
    std::size_t kept_bytes_ = 0;
    std::vector<Move> moves_;
    std::vector<RatedMove> rated_;
};

// A position for each entry of a table. Ranks can be turned into one. Identity keys cannot, so there it walks the
// table from its start, and keeps a state for each entry. Many threads may use it.
class EntryPositions {
public:
    static std::size_t bytes_for(const Game& game, const Tablebase& table);

    // Throws Stopped.
    EntryPositions(TableReader& reader, Budget& budget);

    // `reader` is the thread's own.
    Position operator()(TableReader& reader, TableReader::Entry entry) const;

private:
    std::size_t state_bytes_;
    std::vector<std::uint64_t> layer_sizes_;
    std::vector<std::byte> states_;
};

}  // namespace zermelo::solvers
