#include "cli/file_lock.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/draft_file.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::cli {

std::filesystem::path beside(const std::filesystem::path& file, std::string_view ending) {
    std::error_code fault;
    std::filesystem::path place = std::filesystem::weakly_canonical(std::filesystem::absolute(file), fault);
    return place.replace_filename(fmt::format(".{}.{}", place.filename().string(), ending));
}

FileLock::FileLock(const std::filesystem::path& file) : path_(beside(file, "lock")) {
    // A holder deletes the lock as it leaves, so one that was opened just before is no longer the lock.
    for (struct stat status{}; status.st_nlink == 0;) {
        if (descriptor_ >= 0) close(descriptor_);
        descriptor_ = open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (descriptor_ < 0) throw WriteError(path_, errno);
        // Some network file systems have no locks, which is no reason to refuse them.
        if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
            close(descriptor_);
            throw Error(fmt::format("another search is using {}. Wait for it, or name another file.",
                                    detail::quote(file.string())));
        }
        if (fstat(descriptor_, &status) != 0) break;
    }
}

FileLock::~FileLock() {
    unlink(path_.c_str());
    close(descriptor_);
}

}  // namespace zermelo::cli
