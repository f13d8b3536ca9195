#include "experiment/safe_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstdio>
#include <memory>

#include "cli/draft_file.hpp"
#include "zermelo/detail/text.hpp"
#include "zermelo/error.hpp"

namespace zermelo::experiment {
namespace {

[[noreturn]] void fail_to(std::string_view action, const std::filesystem::path& path, int cause) {
    throw Error(
        fmt::format("cannot {} {}: {}.", action, detail::quote(path.string()), std::generic_category().message(cause)));
}

}  // namespace

void replace_file(const std::filesystem::path& path, std::string_view bytes) {
    cli::DraftFile file(path);
    file.write(bytes);
    file.commit();
}

void append_to_file(const std::filesystem::path& path, std::string_view bytes) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "a"), std::fclose);
    const bool is_written = file && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
                            std::fflush(file.get()) == 0 && fsync(fileno(file.get())) == 0;
    if (!is_written) throw cli::WriteError(path, errno);
}

FolderLock::FolderLock(const std::filesystem::path& folder) {
    std::error_code fault;
    std::filesystem::create_directories(folder, fault);
    if (fault) fail_to("make the folder", folder, fault.value());
    if (access(folder.c_str(), W_OK) != 0) fail_to("write in", folder, errno);
    descriptor_ = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor_ < 0) fail_to("open the folder", folder, errno);
    // Some network file systems have no locks, which is no reason to refuse them.
    if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(descriptor_);
        throw Error(fmt::format("another experiment is writing to {}. Wait for it, or give another --out.",
                                detail::quote(folder.string())));
    }
}

FolderLock::~FolderLock() { close(descriptor_); }

}  // namespace zermelo::experiment
