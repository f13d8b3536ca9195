#pragma once

#include <cstddef>
#include <limits>
#include <string>

namespace zermelo::detail {

// What a container or a batch system allows this process: the least that its cgroups and their ancestors set.
struct CgroupLimits {
    int cores = std::numeric_limits<int>::max();  // the CPU quota, rounded up
    std::size_t memory = std::numeric_limits<std::size_t>::max();
};

// Reads cgroups of version 1 and 2 at their usual places below `root`. What cannot be read sets no limit.
CgroupLimits read_cgroup_limits(const std::string& root);

// Those of this process, as they were at the first call.
const CgroupLimits& cgroup_limits();

}  // namespace zermelo::detail
