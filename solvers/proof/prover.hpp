#pragma once

#include "search/solve.hpp"
#include "zermelo/detail/proof_file.hpp"

// Turns a search's answer into a proof that the checker can verify without any search. A proof is a strategy, written
// depth first: one move wherever the proving side is to move, and every reply wherever the other side is. It is cut
// short at a position that was written before, and at a *witness*, such as a pairing, that the checker can test by
// itself. docs/formats.md has the format.
namespace zermelo::solvers {

// The claims that add up to what a search has proved: none if that is nothing.
std::vector<proof::Claim> claims_of(const Game& game, const Position& position, const Proved& proved);

// The steps of one claim at one position, written apart from the proof that takes them in.
struct ProofPart {
    std::uint64_t nodes = 0;
    std::function<std::string()> read = nullptr;  // checksummed as a proof is, but without a header
};

// The top of a proof that is made of parts.
class Outline {
public:
    virtual ~Outline() = default;

    // Each is to stand for the positions that are symmetric to it.
    virtual std::vector<Position> positions(proof::Claim claim) = 0;
    // Empty where the top goes on. It is asked depth first. A part that cannot be read is left out.
    virtual std::optional<ProofPart> part_at(const Position& position, proof::Claim claim, std::size_t depth) = 0;
};

// Writes the steps of each claim, and asks `search` for the prover's moves. It remembers what it has written in
// `memory` bytes; what it forgets, it writes again. Returns the number of nodes, or nothing if the budget ran out.
// Throws Error if the search's answers contradict the game's rules, or each other. It may cite the hooks of the
// `trusted` techniques.
std::optional<std::uint64_t> write_steps(Search& search, const Position& position, std::span<const proof::Claim> claims,
                                         std::size_t memory, Budget& budget, proof::Writer& writer,
                                         Outline* outline = nullptr, Switches trusted = 0);

}  // namespace zermelo::solvers
