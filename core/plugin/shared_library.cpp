#include "plugin/shared_library.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <link.h>

#include <cstring>
#include <filesystem>
#include <fstream>
#include <map>
#include <mutex>

#include "zermelo/detail/input_file.hpp"
#include "zermelo/error.hpp"

namespace zermelo::detail {
namespace {

// dlopen would wait for ever on a pipe, and die of SIGBUS on a library that was only half copied.
void check_is_whole_library(const std::filesystem::path& path) {
    std::error_code fault;
    const std::uintmax_t size = std::filesystem::file_size(path, fault);
    if (fault) throw Error(fmt::format("it cannot be read as a file: {}.", fault.message()));
    std::ifstream file(path, std::ios::binary);
    if (!file) throw Error(fmt::format("it cannot be read: {}.", std::generic_category().message(errno)));

    ElfW(Ehdr) header{};
    file.read(reinterpret_cast<char*>(&header), sizeof header);
    if (std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0) {
        throw Error("it is not a plugin, nor any shared library. Build one with zermelo_add_plugin, and give its .so.");
    }
    // Another word size has another header, and dlopen refuses it by itself.
    const bool is_native = header.e_ehsize == sizeof header;
    if (!file || (is_native && header.e_shoff + std::uintmax_t{header.e_shnum} * header.e_shentsize > size)) {
        throw Error("the file is cut short. Build or copy it again.");
    }
}

// An exception from a static initialiser must not unwind the loader. dlopen is declared not to throw, so a compiler
// guards the call only if it cannot see that.
void* open_library(const char* path) noexcept {
    void* (*const volatile opener)(const char*, int) = dlopen;
    return opener(path, RTLD_NOW | RTLD_LOCAL);
}

// For a path that it has loaded before, dlopen gives the code of that time.
void check_is_unchanged(void* library, const std::string& digest) {
    static std::mutex mutex;
    static std::map<void*, std::string> first_digests;
    const std::scoped_lock lock(mutex);
    if (first_digests.emplace(library, digest).first->second == digest) return;
    throw Error("it has changed since this process loaded it. Restart the process, or give the file another name.");
}

}  // namespace

void* load_symbol(const std::string& path, const char* symbol) {
    check_is_whole_library(path);
    const std::string digest = digest_of_binary_file(path);
    // dlopen looks for a bare name in the system's folders.
    void* library = open_library(std::filesystem::absolute(path).c_str());
    if (library == nullptr) throw Error(fmt::format("it is not a plugin that can be loaded: {}.", dlerror()));
    check_is_unchanged(library, digest);
    return dlsym(library, symbol);
}

}  // namespace zermelo::detail
