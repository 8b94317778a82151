// What a query brings to the preparing of any index.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <fewest/grid/rules.hpp>

#include "grid/index/index_policy.hpp"
#include "grid/router/failed_attempt.hpp"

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
