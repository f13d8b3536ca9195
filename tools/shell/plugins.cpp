#include "plugins.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "command.hpp"

namespace zermelo::shell {
namespace {

std::vector<std::string> plugins_in(std::string_view folder) {
    std::vector<std::string> files;
    std::error_code fault;
    for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder, fault)) {
        const std::filesystem::path& path = entry.path();
        if (path.extension() == ".so" && !path.filename().string().starts_with('.')) files.push_back(path);
    }
    if (fault) {
        complain(
            fmt::format("skipping the folder {} in ZERMELO_PLUGIN_PATH: {}.", detail::quote(folder), fault.message()));
    }
    std::ranges::sort(files);
    return files;
}

// An exception that leaves a plugin's static initialiser, or one of its noexcept functions, cannot be caught.
[[noreturn]] void report_uncaught() {
    std::string cause = "std::terminate was called.";
    try {
        if (std::current_exception()) throw;
    } catch (const std::exception& error) {
        cause = error.what();
    } catch (...) {
        cause = "it is not a std::exception.";
    }
    complain("an exception, probably a plugin's, could not be caught: " + cause);
    std::_Exit(static_cast<int>(ExitCode::bad_input));
}

}  // namespace

void report_uncaught_exceptions() { std::set_terminate(report_uncaught); }

std::vector<std::string> plugins_of(const api::Json& given) {
    std::vector<std::string> files;
    const char* folders = std::getenv("ZERMELO_PLUGIN_PATH");
    for (const std::string_view folder : detail::split(folders != nullptr ? folders : "", ":")) {
        // Not the current folder, as in PATH: a plugin is code.
        if (!folder.empty()) std::ranges::copy(plugins_in(folder), std::back_inserter(files));
    }
    for (const api::Json& file : given.value("plugin", api::Json())) files.push_back(api::text_of(file));
    if (!files.empty()) report_uncaught_exceptions();
    return files;
}

}  // namespace zermelo::shell
