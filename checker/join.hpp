#pragma once

#include <map>
#include <string>
#include <vector>

#include "memory.hpp"
#include "zermelo/detail/proof_file.hpp"

// Each part of a proof is checked alone, which shows its lemmas if those that it cites are true. A part may cite only
// earlier parts, so once every citation is found there, all lemmas are true, by induction.
namespace zermelo::checker {

// A claim at a position: the position's key, and then one word for the claim and the side to move. That word's lowest
// bits grow with the claim's strength, so among sorted lemmas, the first that is not less than a lemma is the weakest
// that could imply it.
class Lemma {
public:
    using Words = std::vector<std::uint64_t>;

    Lemma(Words key, Player mover, proof::Claim claim);
    explicit Lemma(Words words) : words_(std::move(words)) {}

    const Words& words() const { return words_; }
    std::size_t bytes() const { return sizeof *this + 16 + 8 * words_.capacity(); }

    bool implies(const Lemma& other) const;
    bool operator<(const Lemma& other) const { return words_ < other.words_; }

private:
    Words words_;
};

struct Citation {
    Lemma lemma;
    std::size_t part;
};

// What the prover of one claim makes of some moves.
struct Advice {
    std::size_t followed = 0;         // the moves before the first that is not the prover's choice
    std::optional<proof::Code> move;  // its choice after those, unless it is not to move or has nothing left to show
};

// What the check of one part has found.
struct CheckedPart {
    std::size_t number = 0;
    std::string position = {};  // with the side to move
    std::uint64_t nodes = 0;
    bool allows_draws = false;
    std::map<std::size_t, Advice> claims = {};  // those of the whole proof that it shows, by their place
    std::vector<Lemma> lemmas = {};             // sorted
    std::vector<Citation> citations = {};
    std::vector<Lemma> own_lemmas = {};  // those at its own position, sorted
};

struct Conclusion {
    std::vector<Outcome> possible{Outcome::x_wins, Outcome::draw, Outcome::o_wins};
    std::uint64_t nodes = 0;
    std::size_t parts = 0;
    ScoreBounds score = {};           // by the claims that have a margin
    std::vector<Advice> advice = {};  // by claim
};

// All of it throws Rejection, or OutOfMemory.
class Join {
public:
    // `claims` are those of the first part.
    Join(std::vector<proof::Claim> claims, FreeMemory& memory) : claims_(std::move(claims)), memory_(memory) {}

    // Each part once, in any order.
    void add(CheckedPart part);
    Conclusion conclude() const;

private:
    void find_citations(const CheckedPart& part) const;
    void end_run();

    std::vector<proof::Claim> claims_;
    Reservation memory_;
    std::map<std::size_t, CheckedPart> waiting_;  // for an earlier part
    std::vector<CheckedPart> joined_;
    std::size_t run_ = 0;  // the first of the latest parts that have one position
};

}  // namespace zermelo::checker
