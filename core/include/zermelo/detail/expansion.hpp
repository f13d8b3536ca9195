#pragma once

#include <cstdint>
#include <vector>

#include "zermelo/rules.hpp"

namespace zermelo::detail {

// The longest line of play that a search follows.
inline constexpr int max_plies = 1000;

// A position one move on, as a search sees it.
template <class KeyType>
struct Child {
    // Leaves the key and the hash unwritten: a solved child never needs them, and a key may be long.
    Child(Move played, ProofNumbers known) : numbers(known), move(played) {}

    ProofNumbers numbers;
    Move move;
    std::uint32_t visitors = 0;  // other threads that are searching below it
    std::uint64_t hash;
    KeyType key;
};

// The children of one position. If a move is seen to get the mover its way, it is the only child.
template <class KeyType>
struct Expansion {
    std::vector<Child<KeyType>> children;

    // Scratch space, kept here so that a search allocates nothing per node.
    std::vector<Move> moves;
    std::vector<Candidate> candidates;
};

// The ways in which a game can break a search. Both throw Error.
[[noreturn]] void refuse_position_without_moves(const std::string& position);
[[noreturn]] void refuse_endless_play();

}  // namespace zermelo::detail
