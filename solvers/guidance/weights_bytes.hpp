#pragma once

#include <fmt/format.h>
#include <xxhash.h>

#include <boost/endian/conversion.hpp>
#include <cstring>

#include "zermelo/error.hpp"

// What all files of weights share: little-endian numbers, between a format's number and a checksum.
namespace zermelo::solvers {

template <class Number>
void append_number(std::string& file, Number number) {
    boost::endian::native_to_little_inplace(number);
    file.append(reinterpret_cast<const char*>(&number), sizeof number);
}

inline std::string_view take_bytes(std::string_view& rest, std::size_t bytes) {
    if (bytes > rest.size()) throw Error("it is cut short.");
    const std::string_view taken = rest.substr(0, bytes);
    rest.remove_prefix(bytes);
    return taken;
}

template <class Number>
Number take_number(std::string_view& rest) {
    Number number = 0;
    std::memcpy(&number, take_bytes(rest, sizeof number).data(), sizeof number);
    return boost::endian::little_to_native(number);
}

inline void append_checksum(std::string& file) {
    append_number(file, std::uint64_t{XXH64(file.data(), file.size(), 0)});
}

// What lies between the format's number and the checksum. Throws Error.
inline std::string_view weights_in(std::string_view file, std::string_view magic, std::uint32_t version) {
    if (!file.starts_with(magic))
        throw Error("it is no file of weights for this kind of game. Make one with \"zermelo train\".");
    std::string_view rest = file.substr(magic.size());
    if (const auto found = take_number<std::uint32_t>(rest); found != version)
        throw Error(fmt::format("it has format {}, and this Zermelo reads format {}. Update Zermelo.", found, version));
    const std::size_t covered = file.size() - sizeof(std::uint64_t);
    std::string_view checksum = file.substr(covered);
    if (rest.size() < checksum.size() || take_number<std::uint64_t>(checksum) != XXH64(file.data(), covered, 0))
        throw Error("it is damaged or cut short: its checksum is wrong. Copy or train it again.");
    return rest.substr(0, rest.size() - sizeof(std::uint64_t));
}

}  // namespace zermelo::solvers
