#include "support/threads.hpp"

#include <sched.h>

#include <cmath>
#include <exception>
#include <fstream>
#include <system_error>
#include <thread>
#include <vector>

#include "support/cgroup.hpp"

namespace fewest::support {
namespace {

unsigned count_cores() {
  unsigned cores = std::thread::hardware_concurrency();
#ifdef CPU_COUNT
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0)
    cores = static_cast<unsigned>(CPU_COUNT(&allowed));
#endif
  for (const auto& group : control_groups("cpu")) {
    double quota = 0;
    double period = 0;
    if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
      std::ifstream(group / "cpu.cfs_quota_us") >> quota;
      std::ifstream(group / "cpu.cfs_period_us") >> period;
    }
    if (quota > 0 && period > 0) cores = std::min(cores, static_cast<unsigned>(std::ceil(quota / period)));
  }
  return std::max(cores, 1U);
}

}  // namespace

unsigned available_cores() {
  static const unsigned cores = count_cores();
  return cores;
}

void on_threads(unsigned threads, const std::function<void()>& work) {
  std::exception_ptr failure;
  std::once_flag first;
  const auto guarded = [&] {
    try {
      work();
    } catch (...) {
      std::call_once(first, [&] { failure = std::current_exception(); });
    }
  };
  std::vector<std::jthread> helpers;
  try {
    while (helpers.size() + 1 < threads) helpers.emplace_back(guarded);
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): those that started do it all.
  }
  guarded();
  helpers.clear();
  if (failure) std::rethrow_exception(failure);
}

bool in_pieces(unsigned threads, std::size_t count, std::size_t piece,
               const std::function<bool(std::size_t, std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> going = true;
  on_threads(static_cast<unsigned>(std::min<std::size_t>(threads, (count + piece - 1) / piece)), [&] {
    for (std::size_t begin = next.fetch_add(piece); begin < count && going; begin = next.fetch_add(piece))
      if (!work(begin, std::min(begin + piece, count))) going = false;
  });
  return going;
}

}  // namespace fewest::support
