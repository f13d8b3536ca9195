#pragma once

#include <functional>

#include "search/budget.hpp"
#include "zermelo/detail/proof_file.hpp"
#include "zermelo/position.hpp"

namespace zermelo::solvers {

// Writes the steps that follow the step `zones`, for one claim.
class ZoneProof {
public:
    struct Output {
        proof::Writer& writer;
        std::function<void(const proof::CellMap&)> write_symmetry;
        Budget& budget;
        std::uint64_t& nodes;  // of the proof
    };

    virtual ~ZoneProof() = default;

    // Whether the search has found that `winner` wins from the unfinished position.
    virtual bool knows(const Position& position, Player winner) = 0;
    // For such a win. False once the budget has run out.
    virtual bool write(const Position& position, Player winner, const Output& output) = 0;
};

}  // namespace zermelo::solvers
