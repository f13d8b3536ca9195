// The libFuzzer target. ZERMELO_READER in the environment names one of readers.cpp.

#include <cstdint>
#include <cstdlib>

#include "fuzz/readers.hpp"
#include "zermelo/detail/text.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace zermelo;
    static const char* const name = std::getenv("ZERMELO_READER");
    static const test::Reader& reader =
        test::readers()[detail::choose(name != nullptr ? name : "", detail::names_of(test::readers()), "reader")];
    reader.accepts({reinterpret_cast<const char*>(data), size});
    return 0;
}
