#pragma once

#include "operations/open_proof.hpp"
#include "proof/prover.hpp"

// Proofs in memory: made, taken apart, forged and checked.
namespace zermelo::test {

// As the manual numbers them.
namespace step {
enum : std::uint64_t { replies, threat, known, symmetry, no_line, potential, lemma = 10, later = 14, play = 16 };
enum : std::uint64_t { zones = 9, pass, reply, cover };
}  // namespace step

// A proof of one part. All that follows its header is numbers.
struct PlainProof {
    proof::Header header;
    std::vector<std::uint64_t> numbers;

    // A file with a good checksum.
    std::string file() const;
};

std::string proof_file(solvers::Search& search, const Position& position, const solvers::Proved& proved,
                       const solvers::ProofOptions& options);
std::vector<PlainProof> parts_of(std::string_view file);

// `memory` is for what the prover remembers.
PlainProof prove(solvers::Search& search, const Position& position, const solvers::Proved& proved,
                 std::size_t memory = std::size_t{16} << 20);
PlainProof prove(const std::string& spec, solvers::Goal goal, const std::string& moves = "");

api::OpenProof open_proof(std::string_view file);

// The outcomes that the checker leaves possible, as in "draw O"; or else the reason why it refuses the file.
std::string checker_says(const std::string& file);
std::string names_of(const std::vector<Outcome>& outcomes);

}  // namespace zermelo::test
