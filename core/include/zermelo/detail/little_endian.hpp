#pragma once

#include <cstdint>
#include <string>

namespace zermelo::detail {

// As `width` bytes, the lowest first.
inline std::string little_endian(std::uint64_t number, std::size_t width) {
    std::string bytes(width, '\0');
    for (std::size_t i = 0; i < width; ++i) bytes[i] = static_cast<char>(number >> 8 * i);
    return bytes;
}

}  // namespace zermelo::detail
