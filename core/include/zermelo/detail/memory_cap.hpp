#pragma once

#include <cstddef>
#include <limits>
#include <string_view>

// The cap of --memory, which is on the whole process. All sizes are in bytes.
namespace zermelo::detail {

inline constexpr std::size_t no_memory_cap = std::numeric_limits<std::size_t>::max();
inline constexpr std::size_t least_memory = std::size_t{16} << 20;
// The program's code, its libraries and a game's tables. It comes out of the cap, so that the whole process fits.
inline constexpr std::size_t program_memory = std::size_t{8} << 20;
inline constexpr std::size_t least_search_memory = std::size_t{4} << 20;
inline constexpr std::size_t usual_memory_cap = std::size_t{1} << 30;

// `cap`, or three quarters of what the cgroup allows if that is less.
std::size_t fitted_to_cgroup(std::size_t cap);

// Whether an input that takes so much leaves room for a search.
constexpr bool fits_in_cap(std::size_t input, std::size_t cap) {
    return program_memory + input + least_search_memory <= cap;
}

// What comes out of `cap` for an input whose reading takes `bytes`: nothing, if it is small. Throws an Error that calls
// the input `what`, and names a cap that would do, unless that fits.
std::size_t memory_for_input(std::string_view what, std::size_t bytes, std::size_t cap);

// The same for a board or a list of moves.
std::size_t memory_for_position(std::string_view text, std::size_t cap);

}  // namespace zermelo::detail
