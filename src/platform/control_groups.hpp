// The limits that Linux control groups put on this process, as in a container or a Slurm job.
// Both versions of the interface are read, and a limit in any ancestor group applies.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace fewest::platform {

// The number that follows `key` in a file of "key number" lines, such as /proc/meminfo.
std::optional<std::uint64_t> number_after(const std::filesystem::path& file, std::string_view key);

class ControlGroups {
 public:
  // `root` is the folder that holds proc/ and sys/.
  explicit ControlGroups(std::filesystem::path root = "/") : root_(std::move(root)) {}

  // The bytes that can still be taken before the process is killed or throttled. Nothing if there is no limit.
  [[nodiscard]] std::optional<std::uint64_t> memory_room() const;

  // How many cores' worth of time the process may use. Nothing if there is no limit.
  [[nodiscard]] std::optional<double> cpu_quota() const;

 private:
  [[nodiscard]] std::vector<std::filesystem::path> folders_for(std::string_view controller) const;

  std::filesystem::path root_;
};

}  // namespace fewest::platform
