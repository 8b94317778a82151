#pragma once

#include <algorithm>
#include <cstddef>
#include <tuple>

#include <fewest/detail/meter.hpp>

namespace fewest::support {

// A meter for set-up that a call can do without, such as an index. It has the call's deadline,
// cancel flag and remaining memory. Its nodes are not the call's, and running out of memory stops only it.
// So does running out of time, if it is given only a share of what is left.
class NestedMeter {
 public:
  explicit NestedMeter(detail::Meter& outer, double share_of_time = 1)
      : outer_(outer),
        has_all_the_time_(share_of_time == 1),
        options_(options_inside(outer, share_of_time)),
        meter_(options_) {}
  NestedMeter(const NestedMeter&) = delete;
  NestedMeter& operator=(const NestedMeter&) = delete;

  // Passes on the peak of memory, and any reason for stopping that applies to the call too.
  ~NestedMeter() {
    if (const std::size_t peak = std::min(meter_.stats.peak_bytes, outer_.room()); outer_.charge(peak))
      outer_.release(peak);
    const auto why = meter_.stopped();
    if (why == Status::cancelled || (why == Status::time_limit && has_all_the_time_)) outer_.stop(*why);
  }

  detail::Meter& operator*() { return meter_; }
  detail::Meter* operator->() { return &meter_; }

 private:
  static Options options_inside(detail::Meter& outer, double share_of_time) {
    Options options{.max_time = (outer.options().max_time - outer.elapsed()) * share_of_time,
                    .max_memory = outer.room(),
                    .threads = outer.options().threads,
                    .cancel = outer.options().cancel};
    if (!outer.options().progress) return options;
    options.progress = [&outer](const Progress& inner) {
      if (inner.fraction) outer.progress.fraction = inner.fraction;
      std::ignore = outer.alive();  // This reports the progress. The nested meter sees a stop for itself.
    };
    return options;
  }

  detail::Meter& outer_;
  bool has_all_the_time_;
  Options options_;
  detail::Meter meter_;
};

}  // namespace fewest::support
