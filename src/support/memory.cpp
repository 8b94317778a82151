#include "support/memory.hpp"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <memory>
#include <new>
#include <optional>
#include <string>

#include "support/cgroup.hpp"

namespace fewest::support {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;
constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

// The number that follows `key` in a file of "key number" lines.
std::optional<std::size_t> entry(const std::filesystem::path& file, std::string_view key) {
  std::ifstream in(file);
  std::size_t value = 0;
  for (std::string word; in >> word;)
    if (word == key && in >> value) return value;
  return std::nullopt;
}

std::optional<std::size_t> number_in(const std::filesystem::path& file) {
  std::size_t value = 0;
  return std::ifstream(file) >> value ? std::optional(value) : std::nullopt;
}

std::size_t left(std::size_t limit, std::size_t used) { return limit - std::min(limit, used); }

std::size_t machine_room() {
  if (const auto kilobytes = entry("/proc/meminfo", "MemAvailable:")) return *kilobytes * 1024;
  return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::size_t>(sysconf(_SC_PAGESIZE)) / 2;
}

// Cached files count as used, but give way when memory is needed.
std::size_t container_room() {
  std::size_t room = unlimited;
  for (const auto& group : control_groups("memory")) {
    const auto narrow = [&](const char* limit_file, const char* usage_file, const char* cache_key) {
      const auto limit = number_in(group / limit_file);
      if (!limit) return;
      const std::size_t cached = entry(group / "memory.stat", cache_key).value_or(0);
      room = std::min(room, left(*limit, left(number_in(group / usage_file).value_or(0), cached)));
    };
    narrow("memory.max", "memory.current", "inactive_file");
    narrow("memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file");
  }
  return room;
}

std::size_t limit_room(decltype(RLIMIT_AS) resource, std::string_view usage_key) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return unlimited;
  return left(limit.rlim_cur, entry("/proc/self/status", usage_key).value_or(0) * 1024);
}

}  // namespace

std::size_t available_memory() {
  return std::min(
      {machine_room(), container_room(), limit_room(RLIMIT_AS, "VmSize:"), limit_room(RLIMIT_DATA, "VmData:")});
}

Pages::Pages(std::size_t bytes, Paging paging) {
  if (bytes == 0) return;
  const bool huge = paging == Paging::huge && bytes >= huge_page / 2;
  const std::size_t used = huge ? (bytes + huge_page - 1) / huge_page * huge_page : bytes;
  mapped_bytes_ = used + (huge ? huge_page : 0);
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | (huge ? 0 : MAP_NORESERVE);
  void* const mapping = mmap(nullptr, mapped_bytes_, PROT_READ | PROT_WRITE, flags, -1, 0);
  if (mapping == MAP_FAILED) throw std::bad_alloc();
  data_ = mapping_ = mapping;
  std::size_t space = mapped_bytes_;
  if (huge) std::align(huge_page, used, data_, space);
#ifdef MADV_HUGEPAGE
  madvise(data_, used, huge ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
#endif
}

Pages::~Pages() {
  if (mapping_ != nullptr) munmap(mapping_, mapped_bytes_);
}

}  // namespace fewest::support
