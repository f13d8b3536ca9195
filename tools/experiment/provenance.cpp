#include "experiment/provenance.hpp"

#include <fmt/format.h>
#include <sys/utsname.h>

#include <fstream>

#include "search/search.hpp"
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

}  // namespace zermelo::experiment
