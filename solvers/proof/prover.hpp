#pragma once

#include "proof/part_writer.hpp"
#include "search/solve.hpp"

// Turns a search's answer into a proof that the checker can verify without any search. A proof is a strategy, written
// depth first: one move wherever the proving side is to move, and every reply wherever the other side is. It is cut
// short at a position that was written before, and at a *witness*, such as a pairing, that the checker can test by
// itself. A large proof comes in parts. Each starts at the root again, and cites the *lemmas* of those before it, which
// are the larger positions that they have finished. docs/formats.md has the format.
namespace zermelo::solvers {

// The claims that add up to what a search has proved: none if that is nothing.
std::vector<proof::Claim> claims_of(const Game& game, const Position& position, const Proved& proved);

// The top of a proof whose leaves others have proved.
class Outline {
public:
    virtual ~Outline() = default;

    // Each is to stand for the positions that are symmetric to it.
    virtual std::vector<Position> positions(proof::Claim claim) = 0;
    // The number of the part that shows this. Empty where the top goes on. It is asked depth first.
    virtual std::optional<std::size_t> part_at(const Position& position, proof::Claim claim, std::size_t depth) = 0;
};

struct ProofOptions {
    std::size_t memory;    // for the positions that it has written; what it forgets, it writes again
    Switches trusted = 0;  // the techniques whose hooks it may cite
    Outline* outline = nullptr;
    std::size_t parts_before = 0;
    PartSizes sizes = {};
};

// Writes the parts that show the claims of `header` at `position`, and asks `search` for the prover's moves. Returns
// the number of nodes, or nothing if the budget ran out. Throws Error if the search's answers contradict the game's
// rules, or each other.
std::optional<std::uint64_t> write_proof(Search& search, const Position& position, const proof::Header& header,
                                         const ProofOptions& options, Budget& budget, const proof::Writer::Sink& sink);

}  // namespace zermelo::solvers
