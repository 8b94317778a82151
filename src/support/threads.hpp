#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>

#include <fewest/detail/meter.hpp>

#include "support/team.hpp"

namespace fewest::support {

// The cores that this process may run on, within its container's quota.
unsigned available_cores();

inline unsigned thread_count(const Options& options) {
  return options.threads > 0 ? options.threads : available_cores();
}

// Runs `work` on up to `threads` threads, this one included, and rethrows the first exception.
// There are fewer if the system refuses more, so the threads must share out the work themselves.
void on_threads(unsigned threads, const std::function<void()>& work);

// Calls `work(begin, end)` on pieces of [0, count) until all are done or one returns false.
bool in_pieces(unsigned threads, std::size_t count, std::size_t piece,
               const std::function<bool(std::size_t, std::size_t)>& work);

// If the meter of any member has stopped, all stop for the same reason.
inline void agree_on_stop(detail::Meter& meter, Team& team) {
  const std::uint64_t why = team.max_of(static_cast<std::uint64_t>(meter.stopped().value_or(Status::found)));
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
