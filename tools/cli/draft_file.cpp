#include "cli/draft_file.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <random>

#include "zermelo/detail/text.hpp"

namespace zermelo::cli {

WriteError::WriteError(const std::filesystem::path& path, int cause)
    : Error(fmt::format("cannot write {}: {}.", detail::quote(path.string()), std::generic_category().message(cause))) {
}

void refuse_to_replace(std::string_view option, const std::string& path, std::span<const std::string> inputs) {
    for (const std::string& input : inputs) {
        std::error_code absent;
        if (!std::filesystem::equivalent(path, input, absent)) continue;
        throw Error(
            fmt::format("{} would overwrite {}, which is an input. Name another file.", option, detail::quote(input)));
    }
}

DraftFile::DraftFile(std::filesystem::path path, std::filesystem::path draft)
    : path_(std::move(path)), draft_(std::move(draft)) {
    std::error_code fault;
    place_ = std::filesystem::weakly_canonical(path_, fault);
    if (!place_.has_filename() || (std::filesystem::exists(path_) && !std::filesystem::is_regular_file(path_))) {
        throw Error(fmt::format("cannot write {}: that is a folder, a device or a pipe. Name a file.",
                                detail::quote(path_.string())));
    }
    if (draft_.empty()) {
        // Process ids are no use: containers and machines that share the folder have the same ones.
        std::random_device random;
        draft_ = place_.parent_path() / fmt::format(".zermelo-{:08x}{:08x}.new", random(), random());
    } else {
        std::remove(draft_.c_str());
    }
    file_.reset(std::fopen(draft_.c_str(), "wxe"));
    if (!file_) throw WriteError(path_, errno);
}

DraftFile::~DraftFile() {
    if (file_) std::remove(draft_.c_str());
}

void DraftFile::write(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) throw WriteError(path_, errno);
}

void DraftFile::commit() {
    if (std::fflush(file_.get()) != 0 || fsync(fileno(file_.get())) != 0 ||
        std::rename(draft_.c_str(), place_.c_str()) != 0)
        throw WriteError(path_, errno);
    file_.reset();
}

}  // namespace zermelo::cli
