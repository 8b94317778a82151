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
  return trial.cost == static_cast<double>(trial.length) ? length : fmt::format("{} (cost {:.7g})", length, trial.cost);
}

std::string outcome_of(const Trial& trial) {
  switch (trial.status) {
    case Status::found:
      return fmt::format("Length {}, {}proven shortest", length_in_words(trial), trial.optimal ? "" : "not ");
    case Status::blocked_start: return "The start is blocked";
    case Status::blocked_goal: return "The goal is blocked";
    case Status::node_limit: return "Stopped after too many states";
    case Status::time_limit: return "Stopped at the time budget";
    case Status::memory_limit: return "Stopped at the memory budget";
    case Status::cancelled: return "Cancelled";
    default: return "The goal cannot be reached";
  }
}

std::string verdict_of(const Trial& trial) {
  return fmt::format("{}; {} expanded.", outcome_of(trial), support::grouped(trial.stats.expanded));
}

constexpr std::string_view short_of_the_goal = "The goal cannot be reached, so this goes to the nearest cell. ";

std::string outcome_of(const MapView& view, const grid::Route& route) {
  return std::string(route.nearest ? short_of_the_goal : "") + outcome_of(trial_of(view, route));
}

std::string verdict_of(const MapView& view, const grid::Route& route) {
  return fmt::format("{}; {} expanded.", outcome_of(view, route), support::grouped(route.stats.expanded));
}

std::string verdict_of(const grid::AnyAngleRoute& route) {
  if (!route) return outcome_of({.status = route.status}) + ".";
  return fmt::format("{}Length {:.6g} at any angle, proven shortest.", route.nearest ? short_of_the_goal : "",
                     route.cost);
}

std::string verdict_of(const tiles::Solution& solution) {
  if (solution.status == Status::unreachable) return "Unsolvable: no moves lead from this board to the goal.";
  std::string verdict = verdict_of(trial_of(solution));
  if (solution || solution.moves.empty()) return verdict;
  return fmt::format("{} The best solution known has {}.", verdict, support::counted(solution.cost, "move"));
}

}  // namespace fewest::draw
