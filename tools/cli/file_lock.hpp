#pragma once

#include <filesystem>
#include <string_view>

namespace zermelo::cli {

// A hidden file beside the one that `file` leads to.
std::filesystem::path beside(const std::filesystem::path& file, std::string_view ending);

// Keeps every other such lock on `file` away, for as long as this or the process lives. Throws Error.
class FileLock {
public:
    explicit FileLock(const std::filesystem::path& file);
    ~FileLock();
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;

private:
    std::filesystem::path path_;  // beside the file, since that may be replaced
    int descriptor_ = -1;
};

}  // namespace zermelo::cli
