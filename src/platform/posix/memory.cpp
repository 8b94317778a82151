#include "platform/memory.hpp"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <memory>

#include "platform/control_groups.hpp"

#if defined(__GLIBC__)
#include <malloc.h>
#endif

namespace fewest::platform {
namespace {

constexpr std::uint64_t kilobyte = 1024;  // The unit of /proc's files.

// No one block can be larger, which is what limits 32-bit code.
constexpr std::uint64_t addressable = std::numeric_limits<std::ptrdiff_t>::max();

// Where the system does not say what is free, half of the machine's memory is assumed to be.
std::uint64_t machine_room() {
  if (const auto free = number_after("/proc/meminfo", "MemAvailable:")) return *free * kilobyte;
  return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE)) / 2;
}

std::uint64_t resource_room(decltype(RLIMIT_AS) resource, std::string_view usage_key) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return addressable;
  const std::uint64_t used = number_after("/proc/self/status", usage_key).value_or(0) * kilobyte;
  return limit.rlim_cur - std::min<std::uint64_t>(limit.rlim_cur, used);
}

}  // namespace

std::size_t available_memory() {
  return static_cast<std::size_t>(
      std::min({addressable, machine_room(), ControlGroups().memory_room().value_or(addressable),
                resource_room(RLIMIT_AS, "VmSize:"), resource_room(RLIMIT_DATA, "VmData:")}));
}

void keep_freed_pages() {
#if defined(__GLIBC__)
  constexpr int largest_kept_block = 16 << 20;
  mallopt(M_MMAP_THRESHOLD, largest_kept_block);
  mallopt(M_TRIM_THRESHOLD, 2 * largest_kept_block);
#endif
}

void prefer_huge_pages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t least_bytes =
      2 * huge_page_bytes;  // A smaller block has few, and is often one that is used again.
  if (bytes >= least_bytes && std::align(huge_page_bytes, huge_page_bytes, block, bytes) != nullptr)
    madvise(block, bytes / huge_page_bytes * huge_page_bytes, MADV_HUGEPAGE);
#endif
}

// A huge page must be aligned to its own size, so one more is mapped than is used.
Pages::Pages(std::size_t bytes, Paging paging) {
  if (bytes == 0) return;
  const bool huge = paging == Paging::huge && bytes >= huge_page_bytes / 2;
  const std::size_t used = huge ? (bytes + huge_page_bytes - 1) / huge_page_bytes * huge_page_bytes : bytes;
  mapped_bytes_ = used + (huge ? huge_page_bytes : 0);
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | (huge ? 0 : MAP_NORESERVE);
  void* const mapping = mmap(nullptr, mapped_bytes_, PROT_READ | PROT_WRITE, flags, -1, 0);
  if (mapping == MAP_FAILED) throw std::bad_alloc();
  data_ = mapping_ = mapping;
  std::size_t space = mapped_bytes_;
  if (huge) std::align(huge_page_bytes, used, data_, space);
#ifdef MADV_HUGEPAGE
  madvise(data_, used, huge ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
#endif
}

Pages::~Pages() {
  if (mapping_ != nullptr) munmap(mapping_, mapped_bytes_);
}

}  // namespace fewest::platform
