#include "draw/comparison/trial.hpp"

#include "support/words.hpp"

namespace fewest::draw {

Trial trial_of(const MapView& view, const grid::Route& route) {
  Trial trial{.status = route.status,
              .stats = route.stats,
              .length = route.length(),
              .cost = route.cost,
              .optimal = route.optimal};
  if (view.coordinates()) {
    const io::Coordinates without_metres(view.coordinates()->reading());
    trial.length = without_metres.steps_from_map(trial.length);
    trial.cost = without_metres.distance_from_map(trial.cost);
  }
  return trial;
}

Trial trial_of(const tiles::Solution& solution) {
  const int length = solution ? solution.cost : 0;
  return {.status = solution.status,
          .stats = solution.stats,
          .length = length,
          .cost = static_cast<double>(length),
          .optimal = solution.optimal};
}

bool was_stopped(const Trial& trial) { return trial.status >= Status::node_limit; }

std::string length_in_words(const Trial& trial) {
  if (trial.status != Status::found) return was_stopped(trial) ? "stopped" : "none";
  const std::string length = support::grouped(trial.length);
  return trial.cost == static_cast<double>(trial.length) ? length
                                                         : fmt::format("{} (cost {:.10g})", length, trial.cost);
}

std::string verdict_of(const Trial& trial) {
  const auto outcome = [&]() -> std::string {
    switch (trial.status) {
      case Status::found:
        return fmt::format("Length {}, {}proven shortest", length_in_words(trial), trial.optimal ? "" : "not ");
      case Status::blocked_start: return "The start is blocked";
      case Status::blocked_goal: return "The goal is blocked";
      case Status::node_limit: return "Stopped at the node budget";
      case Status::time_limit: return "Stopped at the time budget";
      case Status::memory_limit: return "Stopped at the memory budget";
      case Status::cancelled: return "Cancelled";
      default: return "The goal cannot be reached";
    }
  };
  return fmt::format("{}; {} expanded.", outcome(), support::grouped(trial.stats.expanded));
}

}  // namespace fewest::draw
