#pragma once

#include <algorithm>
#include <boost/container/small_vector.hpp>

#include "zermelo/detail/proof_file.hpp"
#include "zermelo/topology.hpp"

namespace zermelo::checker {

using proof::CellMap;
using proof::Claim;
using proof::Code;
using proof::Rejection;
using proof::Step;

using Codes = boost::container::small_vector<Code, 96>;

// A step that shows a claim by itself, with the cells that it lists.
struct Witness {
    Step kind = Step::no_line;
    boost::container::small_vector<Code, 32> cells = {};
};

// What rules have unless they say otherwise: draws, no witnesses and no symmetries.
//
// Each adds a State with its `mover`, and read, key, outcome, moves, is_legal and play. A key is equal only for
// positions with the same future. moves, is_legal and play are given unfinished positions.
template <class StateType>
struct PlainDefaults {
    using State = StateType;

    static bool allows_draws() { return true; }
    static bool meets(const State& /*end*/, Outcome outcome, Claim claim) { return claim.is_met_by(outcome); }

    static bool holds(const Witness& /*witness*/, const State& /*state*/, Claim /*claim*/) { return false; }
    // Where a witness other than a sequence has held, the prover keeps its claim by a move with the least of this.
    static std::uint64_t risk(const Witness& /*witness*/, const State& /*state*/, Claim /*claim*/, Code /*move*/) {
        return 0;
    }

    static std::size_t mapped_cells() { return 0; }
    static bool is_symmetry(const CellMap& /*images*/) { return false; }
    static State mapped(const State& state, const CellMap& /*images*/) { return state; }
    static Code mapped_move(Code move, const CellMap& images) { return images[move]; }
};

// Whether each of some sorted lines is mapped onto one of them.
inline bool keeps_lines(const CellMap& images, const std::vector<Line>& lines) {
    return std::ranges::all_of(lines, [&](Line line) {
        for (Cell& cell : line) cell = images[cell];
        std::ranges::sort(line);
        return std::ranges::binary_search(lines, line);
    });
}

}  // namespace zermelo::checker
