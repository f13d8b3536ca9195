#include "experiment/provenance.hpp"

#include <fmt/core.h>
#include <sys/utsname.h>

#include <fstream>

#include "search/search.hpp"
#include "zermelo/detail/digest.hpp"
#include "zermelo/detail/input_file.hpp"
#include "zermelo/detail/text.hpp"

namespace zermelo::experiment {

// cmake/WriteCommit.cmake defines it.
const char* built_commit();

namespace {

std::string processor_name() {
    std::ifstream facts("/proc/cpuinfo");
    for (std::string line; std::getline(facts, line);) {
        if (line.starts_with("model name")) return std::string(detail::trim(line.substr(line.find(':') + 1)));
    }
    // Linux names no model on Arm.
    utsname system{};
    uname(&system);
    return system.machine;
}

}  // namespace

Json describe_origin() {
    return {{"version", ZERMELO_VERSION},  {"commit", built_commit()},      {"compiler", ZERMELO_COMPILER},
            {"build", ZERMELO_BUILD_TYPE}, {"processor", processor_name()}, {"cores", solvers::available_cores()}};
}

std::string hash_of_input(const std::filesystem::path& path, bool is_plugin) {
    constexpr std::size_t most_input_mebibytes = 256;
    return is_plugin ? detail::digest_of_plugin(path)
                     : detail::Digest(detail::read_text_file(path, most_input_mebibytes)).text();
}

}  // namespace zermelo::experiment
