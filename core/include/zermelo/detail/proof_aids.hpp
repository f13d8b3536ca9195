#pragma once

#include <span>

#include "zermelo/detail/proof_format.hpp"
#include "zermelo/position.hpp"

namespace zermelo::detail {

// What a game knows that makes its proofs short. The checker believes none of it. It serves one thread.
class ProofAids {
public:
    // A witness, the prover's `move`, its `threat` to end the game by `move`, or `replies` if nothing is seen.
    struct Shortcut {
        proof::Step step = proof::Step::replies;
        Move move = 0;
        bool is_brief = false;                      // writing it again costs less than remembering it
        std::span<const std::uint16_t> cells = {};  // a witness's, as moves; they last until the next call
    };

    virtual ~ProofAids() = default;

    // Comes before each claim. It may keep `memory` bytes.
    virtual void begin(proof::Claim /*claim*/, std::size_t /*memory*/) {}

    virtual proof::Code code_of(Move move) const { return static_cast<proof::Code>(move); }
    // Its inverse at a position, for the checker of a game that has no plain rules.
    virtual Move move_of(proof::Code code, const Position& /*position*/) const { return static_cast<Move>(code); }

    // The claim is taken to be true. `position` is unfinished, and a ply is left.
    virtual Shortcut shortcut(const Position& /*position*/, proof::Claim /*claim*/) { return {}; }

    // The same at a higher price, where `shortcut` has seen nothing.
    virtual Shortcut costly_shortcut(const Position& /*position*/, proof::Claim /*claim*/) { return {}; }

    // Replaces `position` by the one that stands for all its symmetric images. False if it is left as it is.
    virtual bool to_representative(Position& /*position*/, proof::CellMap& /*images*/) { return false; }

    // Rewrites an identity key, so that it is equal for the positions that the format takes as one.
    virtual void merge(const Position& /*position*/, AnyKey& /*key*/) const {}
};

}  // namespace zermelo::detail
