#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "zermelo/error.hpp"
#include "zermelo/rules.hpp"

namespace zermelo::detail {

// A position one move on, as a search sees it.
template <class KeyType>
struct Child {
    // Leaves the key and the hash unwritten: a solved child never needs them, and a key may be long.
    Child(Move played, ProofNumbers known) : numbers(known), move(played) {}

    ProofNumbers numbers;
    Move move;
    std::uint16_t visitors = 0;  // other threads that are searching below it
    bool was_expanded = false;   // for this question, as far as is known
    std::uint64_t hash;
    KeyType key;
};

// The children of one position. If a move is seen to succeed for the mover, it is the only child.
template <class KeyType>
struct Expansion {
    std::vector<Child<KeyType>> children;

    // Scratch space, kept here so that a search allocates nothing per node.
    std::vector<Move> moves;
    std::vector<Candidate> candidates;
};

class PositionWithoutMoves : public Error {
public:
    explicit PositionWithoutMoves(const std::string& position)
        : Error("the game's rules give position \"" + position + "\" neither an outcome nor a move.") {}
};

}  // namespace zermelo::detail
