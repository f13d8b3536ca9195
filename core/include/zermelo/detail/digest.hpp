#pragma once

#include <fmt/format.h>
#include <xxhash.h>

#include <string>
#include <string_view>

namespace zermelo::detail {

// The 128-bit xxHash of some bytes, as `xxh128sum` prints it.
class Digest {
public:
    explicit Digest(std::string_view bytes = "") {
        XXH3_128bits_reset(&state_);
        add(bytes);
    }

    void add(std::string_view bytes) { XXH3_128bits_update(&state_, bytes.data(), bytes.size()); }

    std::string text() const {
        const XXH128_hash_t hash = XXH3_128bits_digest(&state_);
        return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
    }

private:
    XXH3_state_t state_{};
};

}  // namespace zermelo::detail
