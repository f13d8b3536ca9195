#include "operations/memory.hpp"

#include <algorithm>

namespace zermelo::api {
namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20;

}  // namespace

MemoryShares divide_memory(std::size_t cap, std::size_t input, MemoryNeeds needs) {
    constexpr std::size_t compressor = 2 * mebibyte;
    MemoryShares shares{cap, cap - detail::program_memory - input};
    if (needs.proof) {
        shares.proof = shares.search / 4;
        shares.search -= shares.proof + compressor;
    }
    if (needs.checkpoint) {
        shares.checkpoint = std::min(shares.search / 8, 32 * mebibyte);
        shares.search -= std::min(shares.checkpoint + compressor, shares.search / 2);
    }
    if (needs.counts) shares.search /= 2;
    return shares;
}

Lanes lanes_of_batch(std::size_t search, int threads) {
    const std::size_t count = std::min<std::size_t>(threads, search / 4 / (2 * mebibyte));
    return count < 2 ? Lanes() : Lanes{static_cast<int>(count), std::min(search / 4 / count, 16 * mebibyte)};
}

Lanes lanes_of_server(std::size_t search) {
    const std::size_t left = search - std::min(16 * mebibyte, search / 2);
    const std::size_t count = std::clamp<std::size_t>(left / (2 * detail::least_memory), 1, 4);
    return {static_cast<int>(count), left / count};
}

std::size_t least_cap_for_file(std::size_t bytes) { return detail::program_memory + 2 * bytes; }

std::size_t memory_for_checker(std::size_t cap, std::size_t input) {
    return cap - std::min(cap, detail::program_memory + input);
}

int threads_of_checker(std::size_t memory, int cores) {
    constexpr std::size_t for_lemmas = 256 * mebibyte;
    constexpr std::size_t for_part = 96 * mebibyte;
    return static_cast<int>(std::clamp<std::size_t>((memory - std::min(memory, for_lemmas)) / for_part, 1, cores));
}

}  // namespace zermelo::api
