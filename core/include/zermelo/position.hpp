#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace zermelo {

// A game numbers its moves as it likes; listings are sorted by this number.
using Move = std::int32_t;

// The state of any game, with its type erased. Only the game that made it can read it.
class Position {
public:
    static constexpr std::size_t capacity = 128;

    template <class State>
    static Position of(const State& state) {
        static_assert(sizeof(State) <= capacity, "a game's state must fit in Position::capacity bytes");
        Position position;
        std::memcpy(position.bytes_.data(), &state, sizeof(State));
        return position;
    }

    template <class State>
    State as() const {
        State state;
        std::memcpy(static_cast<void*>(&state), bytes_.data(), sizeof(State));
        return state;
    }

private:
    alignas(std::uint64_t) std::array<std::byte, capacity> bytes_;
};

template <std::size_t Words>
using Key = std::array<std::uint64_t, Words>;

// Holds the key of any game, and a word more. The words that a game does not use are zero.
using AnyKey = Key<16>;

}  // namespace zermelo
