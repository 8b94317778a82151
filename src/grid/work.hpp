// Work is counted and not timed, so that the choices that rest on it are the same in every run.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

namespace fewest::grid {

// In units of about a nanosecond on a fast desktop processor. Only rough proportions matter.
using Work = std::uint64_t;

inline constexpr Work unlimited_work = std::numeric_limits<Work>::max();
inline constexpr Work work_of_a_tile = 1500;  // One turn in the cost sweep.
inline constexpr Work work_of_a_jump_point = 25;
inline constexpr Work work_of_a_sampled_branch = 60;  // Of the trees that put hubs in order.

// An unlimited allowance stays so.
inline void spend(Work& allowance, Work work) {
  if (allowance != unlimited_work) allowance -= std::min(allowance, work);
}

// For a progress bar. The price is only an estimate, so an eighth of it is always taken to be left.
inline double fraction_done(Work done, double price) {
  return static_cast<double>(done) / std::max(price, static_cast<double>(done) + price / 8 + 1);
}

}  // namespace fewest::grid
