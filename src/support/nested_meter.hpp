#pragma once

#include <algorithm>
#include <cstddef>
#include <tuple>

#include <fewest/detail/meter.hpp>

namespace fewest::support {

// A meter for set-up that a call can do without, such as an index. It has the call's deadline,
// cancel flag and remaining memory. Its nodes are not the call's, and running out of memory stops only it.
class NestedMeter {
 public:
  explicit NestedMeter(detail::Meter& outer) : outer_(outer), options_(options_inside(outer)), meter_(options_) {}
  NestedMeter(const NestedMeter&) = delete;
  NestedMeter& operator=(const NestedMeter&) = delete;

  // Passes on the peak of memory, and any reason for stopping that applies to the call too.
  ~NestedMeter() {
    if (const std::size_t peak = std::min(meter_.stats.peak_bytes, outer_.room()); outer_.charge(peak))
      outer_.release(peak);
    if (const auto why = meter_.stopped(); why && why != Status::memory_limit) outer_.stop(*why);
  }

  detail::Meter& operator*() { return meter_; }
  detail::Meter* operator->() { return &meter_; }

 private:
  static Options options_inside(detail::Meter& outer) {
    Options options{.max_time = outer.options().max_time - outer.elapsed(),
                    .max_memory = outer.room(),
                    .cancel = outer.options().cancel};
    if (!outer.options().progress) return options;
    options.progress = [&outer](const Progress& inner) {
      if (inner.fraction) outer.progress.fraction = inner.fraction;
      std::ignore = outer.alive();  // This reports the progress. The nested meter sees a stop for itself.
    };
    return options;
  }

  detail::Meter& outer_;
  Options options_;
  detail::Meter meter_;
};

}  // namespace fewest::support
