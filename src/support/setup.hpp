#pragma once

#include <string_view>
#include <utility>

#include <fewest/detail/meter.hpp>

namespace fewest::support {

// While it lives, time counts as set-up, and progress is reported under another name. One may live inside another.
class SetupTimer {
 public:
  explicit SetupTimer(detail::Meter& meter, std::string_view phase = "setting up")
      : meter_(meter),
        began_(meter.elapsed()),
        earlier_seconds_(meter.stats.setup_seconds),
        phase_(std::exchange(meter.progress.phase, phase)) {}
  SetupTimer(const SetupTimer&) = delete;
  SetupTimer& operator=(const SetupTimer&) = delete;
  ~SetupTimer() {
    meter_.stats.setup_seconds = earlier_seconds_ + (meter_.elapsed() - began_);
    meter_.progress.phase = phase_;
    meter_.progress.fraction.reset();
  }

 private:
  detail::Meter& meter_;
  double began_;
  double earlier_seconds_;
  std::string_view phase_;
};

}  // namespace fewest::support
