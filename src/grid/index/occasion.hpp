// What a query brings to the preparing of any index.
#pragma once

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdint>
#include <utility>

#include <fewest/grid/rules.hpp>

#include "grid/index/index_policy.hpp"
#include "grid/router/failed_attempt.hpp"
#include "platform/memory.hpp"

namespace fewest::grid {

// Of a query, or a batch of them.
struct Occasion {
  Prepare prepare = Prepare::automatic;
  Forecast forecast{};
  std::uint64_t queries = 1;  // That share the work.
};

// How many more routes a router's caller has announced.
class Announcement {
 public:
  void expect(std::uint64_t queries) { left_ = std::max<std::uint64_t>(queries, 1); }

  // What is known of the next `queries` routes and those after them.
  Forecast take(std::uint64_t queries) {
    const Forecast forecast{std::max(left_, queries), left_ > 0};
    left_ -= std::min(left_, queries);
    return forecast;
  }

 private:
  std::uint64_t left_ = 0;
};

// The searches that a better index would have made faster. Any thread may record one.
class SearchTally {
 public:
  void record(Work work) {
    searches_.fetch_add(1, std::memory_order_relaxed);
    work_.fetch_add(work, std::memory_order_relaxed);
  }

  [[nodiscard]] SearchHistory history() const {
    return {searches_.load(std::memory_order_relaxed), work_.load(std::memory_order_relaxed)};
  }

  // These two are for the one thread that is preparing or editing.
  Work work_since_last_asked() {
    const Work work = history().work;
    return work - std::min(work, std::exchange(work_when_asked_, work));
  }
  void clear() {
    searches_.store(0, std::memory_order_relaxed);
    work_.store(0, std::memory_order_relaxed);
    work_when_asked_ = 0;
  }

 private:
  std::atomic<std::uint64_t> searches_ = 0;
  std::atomic<Work> work_ = 0;
  Work work_when_asked_ = 0;
};

// An index takes at most half of the machine's free memory, and one that nobody asked for at most a quarter.
inline std::size_t room_for_an_index(const Meter& meter, bool was_asked_for) {
  return std::min(meter.room(), platform::available_memory() / (was_asked_for ? 2 : 4));
}

// Counts memory that was held for a while, and is the index's from now on.
inline void count_peak(std::size_t bytes, Meter& meter) {
  meter.stats.peak_bytes = std::max(meter.stats.peak_bytes, std::min(bytes, meter.options().max_memory));
}

// A call may prepare several times, and all of them together have one share of its time.
inline double share_of_the_time_left(const Meter& meter) {
  const double max_time = meter.options().max_time;
  if (!std::isfinite(max_time)) return share_of_time_for_set_up;
  const double seconds = max_time * share_of_time_for_set_up - meter.stats.setup_seconds;
  const double left = max_time - meter.elapsed();
  return seconds > 0 && left > 0 ? std::min(share_of_time_for_set_up, seconds / left) : 0;
}

}  // namespace fewest::grid
