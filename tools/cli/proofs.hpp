#pragma once

#include <exception>
#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "search/solve.hpp"
#include "zermelo/detail/proof_file.hpp"

// Proof files, as commands write and read them.
namespace zermelo::cli {

// Throws Error now if the file that `option` names is an input, or could not be written later.
void check_output_file(const Invocation& call, const detail::Recipe& recipe, std::string_view option);

Option proof_option();

// What came of --proof.
struct ProofReport {
    Json fields;
    std::string sentence;
    solvers::Stop stopped = solvers::Stop::none;
    std::exception_ptr failure = nullptr;  // to be thrown once the result is printed
};

class ProofOutput {
public:
    // Throws Error now if the file could not be written later. Takes its share of the search's memory.
    ProofOutput(const Invocation& call, const detail::Recipe& recipe, solvers::SearchOptions& options);
    ~ProofOutput();
    ProofOutput(const ProofOutput&) = delete;
    ProofOutput& operator=(const ProofOutput&) = delete;

    // Throws Error if the result turns out to be wrong.
    ProofReport write(solvers::Search& search, const Position& position, const solvers::Result& result) const;

    // For an experiment: adds the checker's verdict on what was written.
    void check(ProofReport& report) const;

private:
    const Invocation& call_;
    const detail::Recipe& recipe_;
    std::string path_;
    bool is_scratch_;  // an experiment wants only the verdict
    std::size_t memory_;
};

// The whole file, unless it does not begin as its kind does. Throws Error, also if it takes over half of `memory`.
std::string read_sealed_file(const std::string& path, const proof::Envelope& envelope, std::size_t memory);

}  // namespace zermelo::cli
