// One call's budgets across threads and across processes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <mutex>

#include <fewest/detail/meter.hpp>

#include "platform/communicator.hpp"

namespace fewest::support {

// If the meter of any rank has stopped, all stop for the same reason.
inline void agree_on_stop(detail::Meter& meter, platform::Communicator& ranks) {
  const std::uint64_t why = ranks.max_of(static_cast<std::uint64_t>(meter.stopped().value_or(Status::found)));
  if (why != static_cast<std::uint64_t>(Status::found)) meter.stop(static_cast<Status>(why));
}

// A Meter that several threads report to, each after a batch of work.
class SharedMeter {
 public:
  explicit SharedMeter(detail::Meter& meter) : meter_(meter) {}

  // Both return false once the work must stop.
  bool spend(std::uint64_t expanded, std::uint64_t generated, double fraction) {
    const std::scoped_lock lock(mutex_);
    meter_.stats.generated += generated;
    meter_.progress.fraction = std::clamp(fraction, 0.0, 1.0);
    return meter_.spend(expanded);
  }

  bool alive(double fraction) {
    const std::scoped_lock lock(mutex_);
    meter_.progress.fraction = std::clamp(fraction, 0.0, 1.0);
    return meter_.alive();
  }

 private:
  detail::Meter& meter_;
  std::mutex mutex_;
};

}  // namespace fewest::support
