// Many small tasks on several threads, under the budgets of one call.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <string_view>

#include "grid/bit_grid.hpp"

namespace fewest::grid {

// By a budget, or by cancelling.
constexpr bool was_stopped(Status status) {
  return status == Status::node_limit || status == Status::time_limit || status == Status::memory_limit ||
         status == Status::cancelled;
}

// What a task reports.
struct TaskResult {
  Status status = Status::complete;
  Stats stats{};
  std::string_view algorithm{};
  std::uint64_t costs = 1;  // That it found.
};

class TaskRunner {
 public:
  // It is given its thread's number, its own, and what is left of the budgets.
  using Task = std::function<TaskResult(unsigned, std::size_t, const Options&)>;

  // `gather(threads)` makes sure of a finder for each thread.
  TaskRunner(std::function<void(unsigned)> gather, Meter& meter);

  // Runs the tasks from `first` to before `last`, unless the meter stops. The threads share the memory
  // budget, and if that is too little for a task, all are run again on one.
  void run(std::size_t first, std::size_t last, const Task& task);

  // Counts a task that was run elsewhere. One that a budget stopped does not stop the call.
  void count(const TaskResult& done);

  [[nodiscard]] Options budgets_left() const;
  [[nodiscard]] unsigned threads() const { return threads_; }
  [[nodiscard]] std::string_view commonest_algorithm() const;

  void expect_costs(std::uint64_t costs) { expected_ = costs; }  // For the progress.

 private:
  std::function<void(unsigned)> gather_;
  Meter& meter_;
  unsigned threads_;
  std::mutex mutex_;
  std::map<std::string_view, std::uint64_t> costs_by_algorithm_;
  std::uint64_t found_ = 0;
  std::uint64_t expected_ = 1;
};

}  // namespace fewest::grid
