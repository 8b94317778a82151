// Work that is done in slices: each call has its own budgets, and the next goes on where it stopped.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include <fewest/detail/meter.hpp>

namespace fewest::support {

inline bool is_a_slice(const Options& options) {
  return std::isfinite(options.max_time) || options.max_nodes != Options{}.max_nodes;
}

// Whether work that stopped for this reason can go on.
constexpr bool is_a_pause(Status status) { return status == Status::time_limit || status == Status::node_limit; }

// What is left of the budgets after so much has been spent.
inline Options budgets_after(Options options, double seconds, std::uint64_t nodes) {
  options.max_time -= seconds;
  options.max_nodes -= std::min(options.max_nodes, nodes);
  return options;
}

inline Stats sum_of_slices(const Stats& earlier, const Stats& last) {
  return {.expanded = earlier.expanded + last.expanded,
          .generated = earlier.generated + last.generated,
          .probes = earlier.probes + last.probes,
          .peak_bytes = std::max(earlier.peak_bytes, last.peak_bytes),
          .seconds = earlier.seconds + last.seconds,
          .setup_seconds = earlier.setup_seconds + last.setup_seconds};
}

// While it lives, a slice's meter does not pause. It is for work that could not be resumed, which short slices
// would otherwise begin again for ever. The memory budget and the cancel flag still hold.
class Uninterrupted {
 public:
  Uninterrupted(detail::Meter& meter, bool is_slice) : meter_(meter), own_(meter.options()) {
    if (!is_slice) return;
    patient_.emplace(Options{.max_memory = own_.max_memory, .threads = own_.threads, .cancel = own_.cancel});
    if (own_.progress) patient_->progress = std::cref(own_.progress);
    meter.obey(*patient_);
  }
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  ~Uninterrupted() {
    if (patient_) meter_.obey(own_);
  }

 private:
  detail::Meter& meter_;
  const Options& own_;
  std::optional<Options> patient_;
};

}  // namespace fewest::support
