#include "grid/tables/team_work.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <utility>

#include "platform/threads.hpp"

namespace fewest::grid {

TeamWork::TeamWork(std::function<void(unsigned)> gather, Meter& meter)
    : gather_(std::move(gather)), meter_(meter), threads_(platform::thread_count(meter.options())) {}

Options TeamWork::budgets_left() const {
  const Options& whole = meter_.options();
  return {.max_time = std::isfinite(whole.max_time) ? whole.max_time - meter_.elapsed() : whole.max_time,
          .max_nodes = whole.max_nodes - std::min(whole.max_nodes, meter_.stats.expanded),
          .max_memory = meter_.room(),
          .threads = threads_,
          .cancel = whole.cancel};
}

void TeamWork::count(const JobDone& done) {
  meter_.stats.expanded += done.stats.expanded;
  meter_.stats.generated += done.stats.generated;
  if (was_stopped(done.status)) return;
  costs_by_algorithm_[done.algorithm] += done.costs;
  found_ += done.costs;
  meter_.progress.fraction = std::min(1.0, static_cast<double>(found_) / static_cast<double>(expected_));
}

void TeamWork::run(std::size_t first, std::size_t last, const Job& job) {
  const auto threads = static_cast<unsigned>(std::clamp<std::size_t>(last - first, 1, threads_));
  gather_(threads);
  std::atomic<unsigned> threads_started = 0;
  std::size_t next = first;
  std::size_t peak_of_a_job = 0;
  bool is_crowded = false;
  platform::on_threads(threads, [&] {
    const unsigned thread = threads_started++;
    std::unique_lock lock(mutex_);
    while (next < last && !is_crowded && meter_.alive()) {
      const std::size_t number = next++;
      Options budgets = budgets_left();
      budgets.max_memory /= threads;
      budgets.threads /= threads;
      lock.unlock();
      const JobDone done = job(thread, number, budgets);
      lock.lock();
      count(done);
      peak_of_a_job = std::max(peak_of_a_job, std::min(done.stats.peak_bytes, budgets.max_memory));
      if (done.status == Status::memory_limit && threads > 1) {
        is_crowded = true;
      } else if (was_stopped(done.status)) {
        meter_.stop(done.status);
      } else if (meter_.stats.expanded > meter_.options().max_nodes) {  // Jobs that overlap each had all that was left.
        meter_.stop(Status::node_limit);
      }
    }
  });
  if (meter_.charge(peak_of_a_job * threads)) meter_.release(peak_of_a_job * threads);
  if (!is_crowded) return;
  threads_ = 1;
  run(first, last, job);
}

std::string_view TeamWork::commonest_algorithm() const {
  const auto most = std::ranges::max_element(costs_by_algorithm_, {}, [](const auto& entry) { return entry.second; });
  return most != costs_by_algorithm_.end() ? most->first : "none";
}

}  // namespace fewest::grid
