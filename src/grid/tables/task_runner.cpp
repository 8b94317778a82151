#include "grid/tables/task_runner.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <utility>

#include "platform/threads.hpp"

namespace fewest::grid {

TaskRunner::TaskRunner(std::function<void(unsigned)> gather, Meter& meter)
    : gather_(std::move(gather)), meter_(meter), threads_(platform::thread_count(meter.options())) {}

Options TaskRunner::budgets_left() const {
  const Options& whole = meter_.options();
  return {.max_time = std::isfinite(whole.max_time) ? whole.max_time - meter_.elapsed() : whole.max_time,
          .max_nodes = whole.max_nodes - std::min(whole.max_nodes, meter_.stats.expanded),
          .max_memory = meter_.room(),
          .threads = threads_,
          .cancel = whole.cancel};
}

void TaskRunner::count(const TaskResult& done) {
  meter_.stats.expanded += done.stats.expanded;
  meter_.stats.generated += done.stats.generated;
  if (was_stopped(done.status)) return;
  costs_by_algorithm_[done.algorithm] += done.costs;
  found_ += done.costs;
  meter_.progress.fraction = std::min(1.0, static_cast<double>(found_) / static_cast<double>(expected_));
}

void TaskRunner::run(std::size_t first, std::size_t last, const Task& task) {
  const auto threads = static_cast<unsigned>(std::clamp<std::size_t>(last - first, 1, threads_));
  gather_(threads);
  std::atomic<unsigned> threads_started = 0;
  std::size_t next = first;
  std::size_t peak_of_a_task = 0;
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
      const TaskResult done = task(thread, number, budgets);
      lock.lock();
      count(done);
      peak_of_a_task = std::max(peak_of_a_task, std::min(done.stats.peak_bytes, budgets.max_memory));
      if (done.status == Status::memory_limit && threads > 1) {
        is_crowded = true;
      } else if (was_stopped(done.status)) {
        meter_.stop(done.status);
      } else if (meter_.stats.expanded >
                 meter_.options().max_nodes) {  // Tasks that overlap each had all that was left.
        meter_.stop(Status::node_limit);
      }
    }
  });
  meter_.charge_briefly(peak_of_a_task * threads);
  if (!is_crowded) return;
  threads_ = 1;
  run(first, last, task);
}

std::string_view TaskRunner::commonest_algorithm() const {
  const auto most = std::ranges::max_element(costs_by_algorithm_, {}, [](const auto& entry) { return entry.second; });
  return most != costs_by_algorithm_.end() ? most->first : "none";
}

}  // namespace fewest::grid
