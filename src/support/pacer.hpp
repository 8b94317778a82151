#pragma once

#include <cstddef>

#include <fewest/detail/meter.hpp>

namespace fewest::support {

// Asks a meter whether long work without nodes may go on: before the first piece, and then seldom
// enough that reading the clock costs nothing.
class Pacer {
 public:
  explicit Pacer(detail::Meter& meter) : meter_(meter) {}

  // `units` is the size of the next piece of work, in steps of at most a few nanoseconds.
  [[nodiscard]] bool proceed(std::size_t units) {
    if (units < credit_) {
      credit_ -= units;
      return true;
    }
    credit_ = units_between_checks;
    return meter_.alive();
  }

 private:
  static constexpr std::size_t units_between_checks = std::size_t{1} << 18;  // About a millisecond, or less.

  detail::Meter& meter_;
  std::size_t credit_ = 0;
};

}  // namespace fewest::support
