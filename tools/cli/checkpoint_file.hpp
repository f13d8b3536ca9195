#pragma once

#include <exception>

#include "checkpoint/checkpoint.hpp"
#include "cli/command.hpp"
#include "cli/file_lock.hpp"

namespace zermelo::cli {

// --checkpoint and --checkpoint-every.
Options checkpoint_options();

// The file of --checkpoint, through one search.
class CheckpointFile {
public:
    // Throws Error now if the file could not be written later. Takes its share of the search's memory.
    CheckpointFile(const Invocation& call, const detail::Recipe& recipe, solvers::SearchOptions& options);

    // Does what `solvers::solve` does, going on from the file if there is one, and saving on the way and at the end.
    // Throws Error if the file is of something else or damaged.
    solvers::Result solve(solvers::Search& search, const Position& position, solvers::Goal goal,
                          solvers::Budget& budget, const solvers::Observer& observer);

    Json fields() const;
    // A line.
    std::string describe() const;
    // Throws what kept the last save from being made, if anything did.
    void throw_failure() const;

private:
    void load(solvers::Search& search, const Position& position, const solvers::Task& task);
    void save(const solvers::Search& search, const Position& position, const solvers::Task& task, std::uint64_t nodes);

    const detail::Recipe& recipe_;
    std::string path_;
    double interval_;
    std::size_t memory_cap_;
    std::size_t memory_;  // for saving
    FileLock lock_;
    std::uint64_t earlier_nodes_ = 0;
    double seconds_ = 0;  // spent on reading and saving
    std::exception_ptr failure_;
};

}  // namespace zermelo::cli
