#include <gtest/gtest.h>

#include <fewest/system.hpp>

#include "helpers/folder.hpp"
#include "platform/compiler.hpp"
#include "platform/control_groups.hpp"
#include "platform/memory.hpp"

namespace fewest::test {
namespace {

// A folder laid out as /proc and /sys are inside a container.
struct Container : Folder {
  void put(const std::string& name, std::string_view content) const {
    std::filesystem::create_directories((path / name).parent_path());
    write(name, content);
  }
  [[nodiscard]] platform::ControlGroups groups() const { return platform::ControlGroups(path); }
};

TEST(ControlGroups, CachedFilesAreFreeAndEveryLimitApplies) {
  const Container container;
  container.put("proc/self/cgroup", "0::/job/step\n");
  container.put("sys/fs/cgroup/job/step/memory.max", "max\n");
  EXPECT_FALSE(container.groups().memory_room());

  container.put("sys/fs/cgroup/job/memory.max", "1000\n");
  container.put("sys/fs/cgroup/job/memory.high", "max\n");
  container.put("sys/fs/cgroup/job/memory.current", "991\n");
  container.put("sys/fs/cgroup/job/memory.stat", "anon 41\nfile 950\nshmem 50\ninactive_file 100\nactive_file 800\n");
  EXPECT_EQ(container.groups().memory_room(), 909U);
  container.put("sys/fs/cgroup/job/memory.high", "500\n");
  EXPECT_EQ(container.groups().memory_room(), 409U);
  container.put("sys/fs/cgroup/job/memory.high", "50\n");
  EXPECT_EQ(container.groups().memory_room(), 0U);
}

TEST(ControlGroups, ReadTheFirstVersionAndTheQuotaOfCores) {
  const Container container;
  container.put("proc/self/cgroup", "5:memory:/job\n4:cpu,cpuacct:/job\n");
  container.put("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "8589934592\n");
  container.put("sys/fs/cgroup/memory/job/memory.usage_in_bytes", "900\n");
  container.put("sys/fs/cgroup/memory/job/memory.stat", "total_inactive_file 100\ntotal_active_file 208\n");
  EXPECT_EQ(container.groups().memory_room(), 8'589'934'000U);
  container.put("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
  container.put("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  EXPECT_FALSE(container.groups().cpu_quota());
  container.put("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_quota_us", "150000\n");
  container.put("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(container.groups().cpu_quota(), 1.5);
}

TEST(Memory, IsZeroAndASizeThatWouldWrapIsRefused) {
  platform::ZeroArray<std::uint64_t> words(1 << 20, platform::Paging::huge);
  EXPECT_EQ(words[0] | words[words.size() - 1], 0U);
  EXPECT_THROW(platform::ZeroArray<std::uint64_t>(std::uint64_t{1} << 61), std::bad_alloc);
  EXPECT_GT(default_max_memory(), 1'000'000U);
  EXPECT_GE(default_threads(), 1U);
  EXPECT_FALSE(vector_target().empty());
}

TEST(Compiler, MultipliesWide) {
  EXPECT_EQ(platform::multiply_high(UINT64_MAX, UINT64_MAX), UINT64_MAX - 1);
  EXPECT_EQ(platform::multiply_high(0x9E37'79B9'7F4A'7C15, 24), 14U);
  EXPECT_EQ(platform::multiply_high(0xFFFF'FFFF, 0x1'0000'0002), 1U);
}

}  // namespace
}  // namespace fewest::test
