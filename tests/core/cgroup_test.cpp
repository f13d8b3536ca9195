#include "zermelo/detail/cgroup.hpp"

#include <map>

#include "support/scratch_folder.hpp"

namespace zermelo::test {
namespace {

using CoresAndMemory = std::pair<int, std::size_t>;

// `files` lie below /sys/fs/cgroup.
CoresAndMemory limits_of(const std::string& memberships, const std::map<std::string, std::string>& files) {
    const ScratchFolder root;
    const auto write = [&](const std::filesystem::path& path, const std::string& text) {
        std::filesystem::create_directories(root.path() / path.parent_path());
        root.write(path, text);
    };
    write("proc/self/cgroup", memberships);
    for (const auto& [name, text] : files) write("sys/fs/cgroup/" + name, text + '\n');
    const detail::CgroupLimits limits = detail::read_cgroup_limits(root.path());
    return {limits.cores, limits.memory};
}

TEST(Cgroups, AContainerSeesItsLimitsAtTheTop) {
    EXPECT_EQ(limits_of("0::/\n", {{"cpu.max", "150000 100000"}, {"memory.max", "536870912"}}),
              CoresAndMemory(2, 512 << 20));
    EXPECT_EQ(limits_of("5:cpu,cpuacct:/docker/1f\n4:memory:/docker/1f\n1:name=systemd:/docker/1f\n",
                        {{"cpu/cpu.cfs_quota_us", "50000"},
                         {"cpu/cpu.cfs_period_us", "100000"},
                         {"memory/memory.limit_in_bytes", "268435456"}}),
              CoresAndMemory(1, 256 << 20));
}

TEST(Cgroups, TheLeastLimitOfAnyAncestorHolds) {
    EXPECT_EQ(limits_of("0::/job/step:0/task\n", {{"job/cpu.max", "800000 100000"},
                                                  {"job/memory.max", "1000"},
                                                  {"job/step:0/cpu.max", "300000 100000"},
                                                  {"job/step:0/memory.max", "2000"},
                                                  {"job/step:0/task/cpu.max", "max 100000"},
                                                  {"job/step:0/task/memory.max", "max"},
                                                  {"other/memory.max", "1"}}),
              CoresAndMemory(3, 1000));
}

TEST(Cgroups, WhatIsUnlimitedOrMissingSetsNoLimit) {
    const CoresAndMemory none(std::numeric_limits<int>::max(), std::numeric_limits<std::size_t>::max());
    EXPECT_EQ(limits_of("", {}), none);
    EXPECT_EQ(limits_of("1:cpu:/\n0::/\n", {{"cpu/cpu.cfs_quota_us", "-1"}, {"cpu/cpu.cfs_period_us", "100000"}}),
              none);
}

}  // namespace
}  // namespace zermelo::test
