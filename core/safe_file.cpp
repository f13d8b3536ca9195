#include "zermelo/detail/safe_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <random>

#include "zermelo/detail/text.hpp"

namespace zermelo::detail {

WriteError::WriteError(const std::filesystem::path& path, int cause)
    : Error(fmt::format("cannot write {}: {}.", quote(path.string()), std::generic_category().message(cause))) {}

AtomicFile::AtomicFile(std::filesystem::path path, std::filesystem::path temporary)
    : path_(std::move(path)), temporary_(std::move(temporary)) {
    std::error_code fault;
    place_ = std::filesystem::weakly_canonical(path_, fault);
    if (!place_.has_filename() || (std::filesystem::exists(path_) && !std::filesystem::is_regular_file(path_))) {
        throw Error(
            fmt::format("cannot write {}: that is a folder, a device or a pipe. Name a file.", quote(path_.string())));
    }
    if (temporary_.empty()) {
        // Process ids are no use: containers and machines that share the folder have the same ones.
        std::random_device random;
        temporary_ = place_.parent_path() / fmt::format(".zermelo-{:08x}{:08x}.new", random(), random());
    } else {
        std::remove(temporary_.c_str());
    }
    file_.reset(std::fopen(temporary_.c_str(), "wxe"));
    if (!file_) throw WriteError(path_, errno);
}

AtomicFile::~AtomicFile() {
    if (file_) std::remove(temporary_.c_str());
}

void AtomicFile::write(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) throw WriteError(path_, errno);
}

void AtomicFile::write_at(std::uint64_t offset, std::string_view bytes) {
    if (fseeko(file_.get(), static_cast<off_t>(offset), SEEK_SET) != 0) throw WriteError(path_, errno);
    write(bytes);
}

void AtomicFile::commit() {
    if (std::fflush(file_.get()) != 0 || fsync(fileno(file_.get())) != 0 ||
        std::rename(temporary_.c_str(), place_.c_str()) != 0)
        throw WriteError(path_, errno);
    file_.reset();
}

void replace_file(const std::filesystem::path& path, std::string_view bytes) {
    AtomicFile file(path);
    file.write(bytes);
    file.commit();
}

void append_to_file(const std::filesystem::path& path, std::string_view bytes) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "a"), std::fclose);
    const bool is_written = file && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
                            std::fflush(file.get()) == 0 && fsync(fileno(file.get())) == 0;
    if (!is_written) throw WriteError(path, errno);
}

std::filesystem::path beside(const std::filesystem::path& file, std::string_view ending) {
    std::error_code fault;
    std::filesystem::path place = std::filesystem::weakly_canonical(std::filesystem::absolute(file), fault);
    return place.replace_filename(fmt::format(".{}.{}", place.filename().string(), ending));
}

FileLock::FileLock(const std::filesystem::path& file, std::string_view user, std::string_view choice)
    : path_(beside(file, "lock")) {
    // A holder deletes the lock as it leaves, so one that was opened just before is no longer the lock.
    for (struct stat status{}; status.st_nlink == 0;) {
        if (descriptor_ >= 0) close(descriptor_);
        descriptor_ = open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (descriptor_ < 0) throw WriteError(path_, errno);
        // Some network file systems have no locks, which is no reason to refuse them.
        if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
            close(descriptor_);
            throw Error(fmt::format("another {} is using {}. Wait for it, or name another {}.", user,
                                    quote(file.string()), choice));
        }
        if (fstat(descriptor_, &status) != 0) break;
    }
}

FileLock::~FileLock() {
    unlink(path_.c_str());
    close(descriptor_);
}

}  // namespace zermelo::detail
