#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

#include "zermelo/error.hpp"

// Writing that a kill, a power cut or another process cannot spoil. All of it throws WriteError if the system fails it.
namespace zermelo::detail {

class WriteError : public Error {
public:
    // `cause` is an errno.
    WriteError(const std::filesystem::path& path, int cause);
};

// A file that is written under a temporary name, and then renamed. So the file in its place is whole at every moment:
// the old one, or the new. One that is not committed is deleted.
class AtomicFile {
public:
    // Throws Error if something other than a file is in that place. By default the temporary name is random.
    // A caller that gives one must hold a lock, since whatever has that name is replaced.
    explicit AtomicFile(std::filesystem::path path, std::filesystem::path temporary = {});
    ~AtomicFile();
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;

    void write(std::string_view bytes);
    void write_at(std::uint64_t offset, std::string_view bytes);
    void commit();

private:
    std::filesystem::path path_;
    std::filesystem::path place_;  // where any links lead
    std::filesystem::path temporary_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
};

// By an AtomicFile.
void replace_file(const std::filesystem::path& path, std::string_view bytes);

// The bytes are on the disk when this returns. Until then, only a first part of them may be.
void append_to_file(const std::filesystem::path& path, std::string_view bytes);

// A hidden file beside the one that `file` leads to.
std::filesystem::path beside(const std::filesystem::path& file, std::string_view ending);

// Keeps every other such lock on `file` away, for as long as this or the process lives.
class FileLock {
public:
    // If the lock is taken, it throws an Error that speaks of another `user`, and asks for another `choice`.
    explicit FileLock(const std::filesystem::path& file, std::string_view user = "search",
                      std::string_view choice = "file");
    ~FileLock();
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;

private:
    std::filesystem::path path_;  // beside the file, since that may be replaced
    int descriptor_ = -1;
};

}  // namespace zermelo::detail
