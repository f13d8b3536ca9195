#pragma once

#include <map>
#include <span>

#include "graph/key_map.hpp"
#include "zermelo/detail/proof_file.hpp"

namespace zermelo::solvers {

// Where a proof is cut. The defaults let a checker's thread do with 96 MiB. Small parts cost little, since most
// transpositions are near each other.
struct PartSizes {
    std::uint64_t positions = 900'000;  // that the checker of a part remembers; a quarter of that for long keys
    std::uint64_t lemma_nodes = 64;     // at first; it grows as the room for lemmas runs out
};

// Writes a proof's parts, and remembers their lemmas. A part is full only once it has a new lemma, and no lemma is
// forgotten, so a prover that starts again in each part gets further each time.
class PartWriter {
public:
    // `header` is that of the first part that it writes, and `number` is that part's place in the proof.
    PartWriter(proof::Writer::Sink sink, proof::Header header, std::size_t number, PartSizes sizes, std::size_t memory,
               std::size_t key_words);

    proof::Writer& steps() { return *writer_; }
    void write_symmetry(const proof::CellMap& images);
    void write_citation(std::size_t part);

    // Lemmas serve one claim.
    void begin_claim();
    // The part that has shown this.
    std::optional<std::size_t> find_lemma(const AnyKey& key, proof::Claim claim) const;
    // For each position that the checker will remember.
    void count_position() { ++positions_; }
    // For one of those, once its steps are written, with the `nodes` below it.
    void offer_lemma(const AnyKey& key, proof::Claim claim, std::uint64_t nodes);

    bool is_full() const { return is_full_; }
    void begin_part(std::span<const proof::Claim> open_claims);
    void finish() { writer_->finish(); }

private:
    struct Lemma {
        int plies;
        std::uint32_t part;
    };

    void write_header();

    proof::Writer::Sink sink_;
    proof::Header header_;
    std::size_t number_;
    PartSizes sizes_;
    std::size_t memory_;
    std::size_t key_words_;
    std::size_t most_lemmas_;
    std::size_t lemma_count_ = 0;  // of all claims, as the checker keeps them all
    std::optional<KeyMap<Lemma>> lemmas_;

    // Of the part in hand.
    std::optional<proof::Writer> writer_;
    std::uint64_t positions_ = 0;
    std::size_t last_lemma_ = 0;  // by their count: the one with which it has taken half of the room that was left
    bool is_full_ = false;
    std::map<proof::CellMap, std::uint64_t> symmetries_;
    std::uint64_t defined_ = 0;
};

}  // namespace zermelo::solvers
