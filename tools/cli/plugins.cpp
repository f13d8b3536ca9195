#include "cli/plugins.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "catalog/catalog.hpp"
#include "cli/command.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::cli {
namespace {

std::vector<std::string> plugins_in(std::string_view folder) {
    std::vector<std::string> files;
    std::error_code fault;
    for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder, fault)) {
        const std::filesystem::path& path = entry.path();
        if (path.extension() == ".so" && !path.filename().string().starts_with('.')) files.push_back(path);
    }
    if (fault) {
        Console::complain(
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
    Console::complain("an exception, probably a plugin's, could not be caught: " + cause);
    std::_Exit(static_cast<int>(ExitCode::bad_input));
}

}  // namespace

Option plugin_option() {
    return {"plugin", "FILE", "load games and boards from a plugin; may be repeated", {}, {}, true};
}

detail::Registry read_registry(const Arguments& arguments) {
    std::vector<std::string> files;
    const char* folders = std::getenv("ZERMELO_PLUGIN_PATH");
    for (const std::string_view folder : detail::split(folders != nullptr ? folders : "", ":")) {
        // Not the current folder, as in PATH: a plugin is code.
        if (!folder.empty()) std::ranges::copy(plugins_in(folder), std::back_inserter(files));
    }
    std::ranges::copy(arguments.all("plugin"), std::back_inserter(files));
    return load_registry(files);
}

detail::Registry load_registry(const std::vector<std::string>& files) {
    if (!files.empty()) std::set_terminate(report_uncaught);
    return catalog::make_registry(files);
}

}  // namespace zermelo::cli
