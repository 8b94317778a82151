#pragma once

#include <string_view>
#include <utility>

#include <fewest/detail/meter.hpp>

namespace fewest::support {

// While it lives, time counts as set-up, and progress is reported under another name.
class Setup {
 public:
  explicit Setup(detail::Meter& meter, std::string_view phase = "setting up")
      : meter_(meter), began_(meter.elapsed()), phase_(std::exchange(meter.progress.phase, phase)) {}
  Setup(const Setup&) = delete;
  Setup& operator=(const Setup&) = delete;
  ~Setup() {
    meter_.stats.setup_seconds += meter_.elapsed() - began_;
    meter_.progress.phase = phase_;
    meter_.progress.fraction.reset();
  }

 private:
  detail::Meter& meter_;
  double began_;
  std::string_view phase_;
};

}  // namespace fewest::support
