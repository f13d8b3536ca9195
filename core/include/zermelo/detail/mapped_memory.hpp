#pragma once

#include <cstddef>

namespace zermelo::detail {

// A range of zeroed addresses that costs memory only where it is touched. It is meant to be filled from the front:
// past its first few megabytes it asks for huge pages, so a small search stays small and a large one misses no TLB.
class MappedMemory {
public:
    // Throws Error if the system refuses.
    explicit MappedMemory(std::size_t bytes);
    ~MappedMemory();
    MappedMemory(const MappedMemory&) = delete;
    MappedMemory& operator=(const MappedMemory&) = delete;

    std::byte* data() const { return data_; }
    std::size_t size() const { return size_; }

    // Asks for the first pages at once, which is several times as fast as to touch each. It is only advice.
    void populate(std::size_t bytes) const;

private:
    std::byte* data_;
    std::size_t size_;
};

}  // namespace zermelo::detail
