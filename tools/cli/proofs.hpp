#pragma once

#include <exception>
#include <nlohmann/json.hpp>

#include "cli/solution.hpp"
#include "zermelo/detail/proof_file.hpp"

// Proof files, as commands write and read them.
namespace zermelo::cli {

// Throws Error now if the file that `option` names is an input, or could not be written later.
void check_output_file(const Invocation& call, const detail::Recipe& recipe, std::string_view option);

Option proof_option();

// A text that reads back as the position. Throws Error if the game has none.
std::string exact_text(const Game& game, const Position& position);

// `solvers::write_steps`, with its search and position.
using StepWriter = std::function<std::optional<std::uint64_t>(std::span<const proof::Claim> claims, std::size_t memory,
                                                              solvers::Budget& budget, proof::Writer& writer)>;

class ProofOutput {
public:
    // Throws Error now if the file could not be written later. Takes its share of the search's memory.
    ProofOutput(const Invocation& call, const detail::Recipe& recipe, solvers::SearchOptions& options);
    ~ProofOutput();
    ProofOutput(const ProofOutput&) = delete;
    ProofOutput& operator=(const ProofOutput&) = delete;

    // Writes the proof, and reports it with the solution's `json` and `page`. Returns why the work stopped. Throws
    // Error if the result turns out to be wrong.
    solvers::Stop report(const Solution& solution, const StepWriter& write_steps, Json json,
                         const std::string& page) const;

    // Takes the proof's share out of a search's memory, and returns it.
    static std::size_t take_memory(solvers::SearchOptions& options);

private:
    struct Report {
        Json fields;
        std::string sentence;
        solvers::Stop stopped = solvers::Stop::none;
        std::exception_ptr failure = nullptr;  // to be thrown once the result is printed
    };

    Report write(const Solution& solution, const StepWriter& write_steps) const;
    // For an experiment: adds the checker's verdict on what was written.
    void check(Report& report) const;

    const Invocation& call_;
    const detail::Recipe& recipe_;
    std::string path_;
    bool is_scratch_;  // an experiment wants only the verdict
    std::size_t memory_;
};

// The whole file, unless it does not begin as its kind does. Throws Error, also if it takes over half of what
// `memory_cap` leaves.
std::string read_sealed_file(const std::string& path, const proof::Envelope& envelope, std::size_t memory_cap);

}  // namespace zermelo::cli
