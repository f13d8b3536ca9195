#include "zermelo/detail/mapped_memory.hpp"

#include <fmt/format.h>
#include <sys/mman.h>

#include "zermelo/error.hpp"

namespace zermelo::detail {

MappedMemory::MappedMemory(std::size_t bytes) : size_(bytes) {
    void* address = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (address == MAP_FAILED) {
        throw Error(fmt::format("the system refused {} MiB of memory. Set a lower memory cap.", bytes >> 20));
    }
    data_ = static_cast<std::byte*>(address);
#ifdef MADV_HUGEPAGE
    // Only advice: all works without it.
    constexpr std::size_t small_part = std::size_t{2} << 20;
    madvise(data_, bytes, MADV_NOHUGEPAGE);
    if (bytes > small_part) madvise(data_ + small_part, bytes - small_part, MADV_HUGEPAGE);
#endif
}

void MappedMemory::populate([[maybe_unused]] std::size_t bytes) const {
#ifdef MADV_POPULATE_WRITE
    madvise(data_, bytes, MADV_POPULATE_WRITE);
#endif
}

MappedMemory::~MappedMemory() { munmap(data_, size_); }

}  // namespace zermelo::detail
