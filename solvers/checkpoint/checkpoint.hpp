#pragma once

#include <string>

#include "search/solve.hpp"
#include "zermelo/detail/proof_file.hpp"

// A checkpoint lets a later run go on with a search. It holds the table's entries that took the most work, as a tree of
// moves from the root. It has no search keys, so it also serves another solver, other techniques and a table of another
// size. docs/formats.md has the format.
namespace zermelo::solvers {

inline constexpr proof::Envelope checkpoint_envelope{
    "ZERMELO\x1B", 1, "it is not a checkpoint. Name another file, which need not exist yet."};

// What a checkpoint is about.
struct Task {
    std::string game;          // the full spec
    std::string rule_file;     // the text of the one that the spec names, if any
    std::string rules_sample;  // a digest of how a plugin plays, if it needs one
    std::string position;
    Player mover = Player::x;
    Goal goal = Goal::value;
};

struct Selectivity {
    int least_work;           // as a TableEntry has it
    std::size_t most_walked;  // positions whose moves are looked up; each takes up to 64 bytes meanwhile
};

// Writes what a paused search knows of the positions below `root` that took the least work or more. `nodes` were spent
// in all. Returns false, with the file unfinished, if they are too many.
bool write_checkpoint(const Search& search, const Position& root, const Task& task, std::uint64_t nodes,
                      Selectivity selectivity, const proof::Writer::Sink& sink);

// The `least_work` at which a search of so many nodes is likely to keep within `most_walked`.
int work_worth_saving(std::uint64_t nodes, std::size_t most_walked);

// Teaches `search` what the file holds, and returns the nodes that were spent on it. Throws Error if the file is
// damaged or about another task.
std::uint64_t read_checkpoint(std::string_view file, const Task& task, const Position& root, Search& search);

}  // namespace zermelo::solvers
