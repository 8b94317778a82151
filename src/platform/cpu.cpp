#include "platform/cpu.hpp"

#include <hwy/targets.h>

#include <algorithm>
#include <cmath>
#include <thread>

#include "platform/control_groups.hpp"

#if defined(__linux__)
#include <sched.h>
#endif

namespace fewest::platform {
namespace {

unsigned count_cores() {
  unsigned cores = std::thread::hardware_concurrency();
#if defined(__linux__)
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0)
    cores = static_cast<unsigned>(CPU_COUNT(&allowed));
  if (const auto quota = ControlGroups().cpu_quota(); quota && *quota < cores)
    cores = static_cast<unsigned>(std::ceil(*quota));
#endif
  return std::max(cores, 1U);
}

}  // namespace

unsigned available_cores() {
  static const unsigned cores = count_cores();
  return cores;
}

std::string_view vector_target() {
  const std::int64_t usable = HWY_SUPPORTED_TARGETS & HWY_TARGETS;
  const std::string_view name = hwy::TargetName(usable & -usable);  // The lowest bit is the best.
  return name.starts_with("AVX3") ? "AVX-512" : name;
}

}  // namespace fewest::platform
