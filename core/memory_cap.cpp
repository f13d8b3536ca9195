#include "zermelo/detail/memory_cap.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "zermelo/detail/cgroup.hpp"
#include "zermelo/error.hpp"

namespace zermelo::detail {

std::size_t fitted_to_cgroup(std::size_t cap) {
    return std::clamp(cgroup_limits().memory / 4 * 3 >> 20 << 20, least_memory, cap);
}

std::size_t memory_for_input(std::string_view what, std::size_t bytes, std::size_t cap) {
    constexpr std::size_t within_program_memory = std::size_t{1} << 20;
    const std::size_t taken = bytes - std::min(bytes, within_program_memory);
    if (fits_in_cap(taken, cap)) return taken;
    const std::size_t needed = program_memory + taken + least_search_memory;
    throw Error(fmt::format("{} is too large to read within a memory cap of {}M. Give --memory {}M or more.", what,
                            cap >> 20, (needed >> 20) + 1));
}

std::size_t memory_for_position(std::string_view text, std::size_t cap) {
    // Measured on texts in which every byte is a token or a row.
    constexpr std::size_t bytes_per_byte = 400;
    return memory_for_input("the position's text", bytes_per_byte * text.size(), cap);
}

}  // namespace zermelo::detail
