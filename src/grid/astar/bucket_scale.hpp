#pragma once

#include <bit>
#include <cassert>
#include <cstdint>

#include "grid/steps.hpp"

namespace fewest::grid {

// The buckets of the queue, each as wide as the lightest step. A double has no fraction from 2^52
// on, so from there each double is a bucket of its own, and no two costs that differ by a step share one.
class BucketScale {
 public:
  explicit BucketScale(double width) : width_(width), per_width_(1 / width) {}

  [[nodiscard]] std::uint64_t bucket_of(double cost) const {
    const double widths = cost * per_width_;
    assert(widths >= 0 && widths < infinity);
    if (widths < whole) [[likely]]
      return static_cast<std::uint64_t>(static_cast<std::int64_t>(widths));  // A signed conversion is one instruction.
    return std::bit_cast<std::uint64_t>(widths) - bits_less_bucket;
  }

  [[nodiscard]] double least_cost_in(std::uint64_t bucket) const {
    const bool is_linear = bucket < first_whole_bucket;
    return (is_linear ? static_cast<double>(bucket) : std::bit_cast<double>(bucket + bits_less_bucket)) * width_;
  }

 private:
  static constexpr double whole = 0x1p52;
  static constexpr std::uint64_t first_whole_bucket = std::uint64_t{1} << 52;
  static constexpr std::uint64_t bits_less_bucket = std::bit_cast<std::uint64_t>(whole) - first_whole_bucket;

  double width_;
  double per_width_;
};

}  // namespace fewest::grid
