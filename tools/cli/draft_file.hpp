#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

#include "zermelo/error.hpp"

namespace zermelo::cli {

class WriteError : public Error {
public:
    // `cause` is an errno.
    WriteError(const std::filesystem::path& path, int cause);
};

// Throws Error if `path`, the value of `option`, is one of the files `inputs`.
void refuse_to_replace(std::string_view option, const std::string& path, std::span<const std::string> inputs);

// A file that is written beside its place, and then renamed. So the file in that place is whole at every moment: the
// old one, or the new. A draft that is not committed is deleted. All of it throws WriteError.
class DraftFile {
public:
    // Throws Error if something other than a file is in that place. By default the draft has a random name.
    // A caller that names it must hold a lock, since whatever has that name is replaced.
    explicit DraftFile(std::filesystem::path path, std::filesystem::path draft = {});
    ~DraftFile();
    DraftFile(const DraftFile&) = delete;
    DraftFile& operator=(const DraftFile&) = delete;

    void write(std::string_view bytes);
    void commit();

private:
    std::filesystem::path path_;
    std::filesystem::path place_;  // where any links lead
    std::filesystem::path draft_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
};

}  // namespace zermelo::cli
