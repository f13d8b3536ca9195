#include "zermelo/detail/cgroup.hpp"

#include <algorithm>
#include <cstdint>
#include <fstream>

#include "zermelo/detail/text.hpp"

namespace zermelo::detail {
namespace {

// The files say "max" or -1 where there is no limit. This gives 0 for those.
std::int64_t number_in_file(const std::string& path, int place = 0) {
    std::ifstream file(path);
    std::int64_t number = 0;
    for (int i = 0; i <= place; ++i) file >> number;
    return file ? std::max<std::int64_t>(number, 0) : 0;
}

void tighten(CgroupLimits& limits, std::int64_t quota, std::int64_t period, std::int64_t memory) {
    if (quota > 0 && period > 0)
        limits.cores = static_cast<int>(std::min<std::int64_t>(limits.cores, (quota - 1) / period + 1));
    if (memory > 0) limits.memory = std::min(limits.memory, static_cast<std::size_t>(memory));
}

// A cgroup of version 2 names no controller.
void read_cgroup(const std::string& folder, std::string_view controller, CgroupLimits& limits) {
    const auto number = [&](const char* file, int place = 0) { return number_in_file(folder + file, place); };
    if (controller.empty()) tighten(limits, number("/cpu.max"), number("/cpu.max", 1), number("/memory.max"));
    if (controller == "cpu") tighten(limits, number("/cpu.cfs_quota_us"), number("/cpu.cfs_period_us"), 0);
    if (controller == "memory") tighten(limits, 0, 0, number("/memory.limit_in_bytes"));
}

}  // namespace

// A container may see its own cgroup at the top, under a path that is its host's. So the walk begins at the top.
CgroupLimits read_cgroup_limits(const std::string& root) {
    CgroupLimits limits;
    std::ifstream memberships(root + "/proc/self/cgroup");
    for (std::string number, controllers, path;
         std::getline(std::getline(std::getline(memberships, number, ':'), controllers, ':'), path);) {
        if (path.ends_with('/')) path.pop_back();
        for (const std::string_view controller : split(controllers, ",")) {
            std::string folder = root + "/sys/fs/cgroup/";
            folder += controller;
            for (const std::string_view name : split(path, "/")) {
                folder.append("/").append(name);
                read_cgroup(folder, controller, limits);
            }
        }
    }
    return limits;
}

const CgroupLimits& cgroup_limits() {
    static const CgroupLimits limits = read_cgroup_limits("");
    return limits;
}

}  // namespace zermelo::detail
