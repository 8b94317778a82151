#include "grid/plain.hpp"

#include "grid/query.hpp"
#include "grid/space.hpp"
#include "grid/terrain.hpp"
#include "support/run_method.hpp"

namespace fewest::grid {

bool steps_cost_the_same(const Map& map, const Rules& rules) {
  return MapData::of(map).weights.empty() && (rules.diagonals == Diagonals::none || rules.diagonal_cost == 1);
}

Route route_plainly(const Map& map, const Rules& rules, const Ends& from, const Ends& to, Method method,
                    const Options& options, const Watcher& watcher) {
  const auto terrain = Terrain::of(map, rules);
  const Ground ground = terrain->ground();
  std::vector<Cell> starts;
  std::vector<Cell> goals;
  keep_open(ground.open, from, "the start", starts);
  keep_open(ground.open, to, "the goal", goals);
  Route route{.status = starts.empty() ? Status::blocked_start : Status::blocked_goal,
              .algorithm = to_string(method.algorithm)};
  if (starts.empty() || (goals.empty() && (!watcher || method.algorithm == Algorithm::ida))) return route;

  const auto pass_on = [&](EventKind what, const event::Visit<Cell>& visit) {
    if (watcher) watcher(what, visit);
  };
  support::Relay<Cell, decltype(pass_on)> relay{starts.front(), pass_on};
  const auto result = fewest::detail::metered(options, [&](fewest::detail::Meter& meter) {
    return support::run_method(method, Space(ground, goals), starts, goals, meter, relay);
  });
  if (!goals.empty() || result.status != Status::unreachable) route.status = result.status;
  route.stats = result.stats;
  if (!result) return route;

  Waypoints waypoints;
  for (const Cell cell : result.path) extend(waypoints, cell);
  set_waypoints(route, std::move(waypoints), ground);
  const bool counts_steps = method.algorithm == Algorithm::bfs || method.algorithm == Algorithm::bidirectional;
  route.optimal = counts_steps ? steps_cost_the_same(map, rules) || result.path.size() == 1 : result.optimal;
  return route;
}

}  // namespace fewest::grid
