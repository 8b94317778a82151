#include "grid/index/hub_search.hpp"

#include <algorithm>
#include <utility>

namespace fewest::grid {

Waypoints HubSearch::between(const Hubs& hubs, Cell start, Cell goal, Stats& stats) {
  return hubs.labels ? labels_.route(*hubs.labels, start, goal, stats)
                     : hierarchy_.route(*hubs.hierarchy, start, goal, stats);
}

std::optional<OctileSteps> HubSearch::steps_between(const Hubs& hubs, Cell start, Cell goal, Stats& stats) {
  if (hubs.labels) return labels_.steps_between(*hubs.labels, start, goal, stats);
  const Waypoints route = between(hubs, start, goal, stats);
  return route.empty() ? std::nullopt : std::optional(steps_of(route));
}

Waypoints HubSearch::shortest(const Hubs& hubs, std::span<const Cell> starts, std::span<const Cell> goals,
                              Meter& meter) {
  std::pair best{starts[0], goals[0]};
  if (starts.size() > 1 || goals.size() > 1) {
    Length least = unreached;
    for (const Cell start : starts) {
      for (const Cell goal : goals) {
        if (!meter.expand()) return {};
        const auto count = steps_between(hubs, start, goal, meter.stats);
        if (!count || hubs.graph().lengths().of(*count) >= least) continue;
        least = hubs.graph().lengths().of(*count);
        best = {start, goal};
      }
    }
  }
  if (!meter.expand()) return {};
  return between(hubs, best.first, best.second, meter.stats);
}

std::optional<Waypoints> HubSearch::route(const LiveHubs& live, const BitGrid& open, std::span<const Cell> starts,
                                          std::span<const Cell> goals, Meter& meter) {
  if (live.is_current()) return shortest(live.hubs(), starts, goals, meter);
  const auto was_open = [&](Cell cell) { return live.hubs().graph().open().at(cell); };
  if (!std::ranges::all_of(starts, was_open) || !std::ranges::all_of(goals, was_open)) return std::nullopt;
  Waypoints route = shortest(live.hubs(), starts, goals, meter);
  if (meter.stopped()) return route;
  const bool holds = live.still_holds(route, open, starts, goals);
  live.record_trial(holds);
  return holds ? std::optional(std::move(route)) : std::nullopt;
}

}  // namespace fewest::grid
