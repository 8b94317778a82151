// Set-up that a query can do without, and that cannot be resumed, is not tried again under the budgets that it failed
// in.
#pragma once

#include <atomic>
#include <optional>

#include "grid/bit_grid.hpp"

namespace fewest::grid {

// The rest of a query's time is for its own answer.
inline constexpr double share_of_time_for_set_up = 0.5;

class FailedAttempt {
 public:
  // `why` is what stopped an attempt that was made under this meter, if anything did.
  void record(std::optional<Status> why, const Meter& meter) {
    if (why == Status::time_limit) too_few_seconds_ = meter.options().max_time;
    if (why == Status::memory_limit) too_few_bytes_ = static_cast<double>(meter.room());
  }

  // Asking for twice as much bounds the work that is lost when each query has a little more than the last.
  [[nodiscard]] bool is_worth_repeating(const Meter& meter) const {
    return meter.options().max_time > 2 * too_few_seconds_ && static_cast<double>(meter.room()) > 2 * too_few_bytes_;
  }

 private:
  std::atomic<double> too_few_seconds_ = -1;
  std::atomic<double> too_few_bytes_ = -1;
};

}  // namespace fewest::grid
