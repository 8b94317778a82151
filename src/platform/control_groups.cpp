#include "platform/control_groups.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <string>

namespace fewest::platform {
namespace {

// The names of one memory limit and of what counts against it.
struct MemoryFiles {
  const char* limit;
  const char* usage;
  std::array<const char*, 2> page_cache_keys;  // In memory.stat.
};

// Past memory.high a process is throttled almost to a halt, so it is as much a limit as memory.max.
constexpr std::array memory_files{
    MemoryFiles{"memory.max", "memory.current", {"active_file", "inactive_file"}},
    MemoryFiles{"memory.high", "memory.current", {"active_file", "inactive_file"}},
    MemoryFiles{"memory.limit_in_bytes", "memory.usage_in_bytes", {"total_active_file", "total_inactive_file"}}};

// Nothing if the file is absent, or says "max".
std::optional<std::uint64_t> number_in(const std::filesystem::path& file) {
  std::uint64_t value = 0;
  return std::ifstream(file) >> value ? std::optional(value) : std::nullopt;
}

}  // namespace

std::optional<std::uint64_t> number_after(const std::filesystem::path& file, std::string_view key) {
  std::ifstream in(file);
  std::uint64_t value = 0;
  for (std::string word; in >> word;)
    if (word == key && in >> value) return value;
  return std::nullopt;
}

// Each line of /proc/self/cgroup is "id:controllers:path", with no controllers in version 2.
std::vector<std::filesystem::path> ControlGroups::folders_for(std::string_view controller) const {
  std::vector<std::filesystem::path> folders;
  std::ifstream in(root_ / "proc/self/cgroup");
  for (std::string id, controllers, path;
       std::getline(in, id, ':') && std::getline(in, controllers, ':') && std::getline(in, path);) {
    if (!controllers.empty() && controllers.find(controller) == std::string::npos) continue;
    folders.push_back(root_ / "sys/fs/cgroup" / controllers);
    for (const auto& part : std::filesystem::path(path).relative_path()) folders.push_back(folders.back() / part);
  }
  return folders;
}

// The kernel counts cached files as used, but gives them up when memory is needed, whether or not
// they were read lately. Shared memory cannot be given up, and is not on the two file lists.
std::optional<std::uint64_t> ControlGroups::memory_room() const {
  std::optional<std::uint64_t> least;
  for (const auto& folder : folders_for("memory")) {
    for (const MemoryFiles& files : memory_files) {
      const auto limit = number_in(folder / files.limit);
      if (!limit) continue;
      std::uint64_t used = number_in(folder / files.usage).value_or(0);
      for (const char* key : files.page_cache_keys)
        used -= std::min(used, number_after(folder / "memory.stat", key).value_or(0));
      const std::uint64_t room = *limit - std::min(*limit, used);
      least = std::min(least.value_or(room), room);
    }
  }
  return least;
}

std::optional<double> ControlGroups::cpu_quota() const {
  std::optional<double> least;
  for (const auto& folder : folders_for("cpu")) {
    double quota = 0;
    double period = 0;
    if (!(std::ifstream(folder / "cpu.max") >> quota >> period)) {
      std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
      std::ifstream(folder / "cpu.cfs_period_us") >> period;
    }
    if (quota > 0 && period > 0) least = std::min(least.value_or(quota / period), quota / period);
  }
  return least;
}

}  // namespace fewest::platform
