#include "grid/navigator.hpp"

#include <fmt/core.h>

#include <fewest/search/error.hpp>

#include "grid/goal_box.hpp"
#include "grid/query.hpp"

namespace fewest::grid::detail {
namespace {

using Source = FieldData::Source;

constexpr std::size_t large_map = std::size_t{1} << 20;  // In cells.
constexpr std::size_t huge_map = std::size_t{4} << 20;   // From here on, memory matters more than speed.
constexpr std::size_t most_goals_for_jumps = 8;
constexpr std::size_t most_pairs_for_the_index = 16;

}  // namespace

void Navigator::insist_on_jumps() {
  if (current_ground().weights != nullptr) throw Error("jps cannot serve a map with weights: use astar, or auto");
  only_jumps_ = true;
}

Ground Navigator::current_ground() {
  const bool replaced = !terrain_->belongs_to(map_);
  if (replaced) terrain_ = Terrain::of(map_, rules_);
  if (std::exchange(version_, terrain_->version()) != terrain_->version() || replaced) jumps_.forget();
  return terrain_->ground();
}

Route Navigator::route(const Ends& from, const Ends& to, const Options& options, bool or_nearest) {
  Meter meter(options);
  const Ground ground = current_ground();
  keep_open(ground.open, from, "the start", starts_);
  keep_open(ground.open, to, "the goal", goals_);
  Route route{.status = starts_.empty() ? Status::blocked_start : Status::blocked_goal, .algorithm = "none"};
  meter.run(route, [&] {
    if (starts_.empty()) return;
    if (!goals_.empty()) answer(ground, route, meter);
    if (route || !or_nearest || meter.stopped()) return;
    goals_ = terrain_->exact_regions(meter).nearest(starts_, to.cells());
    answer(ground, route, meter);
    route.nearest = static_cast<bool>(route);
  });
  if (rules_.prepare != Prepare::never && (route.algorithm == "jps" || route.algorithm == "bfs"))
    terrain_->record_search(route.stats.seconds);
  if (coming_ && --*coming_ == 0) coming_.reset();
  return route;
}

void Navigator::answer(const Ground& ground, Route& route, Meter& meter) {
  route.status = Status::unreachable;
  route.algorithm = "regions";
  if (const Regions* regions = terrain_->regions(meter); regions != nullptr && !regions->may_join(starts_, goals_))
    return;
  set_waypoints(route, search(ground, route.algorithm, meter), ground);
  if (!route && !meter.stopped()) terrain_->want_regions();
}

Waypoints Navigator::search(const Ground& ground, std::string_view& algorithm, Meter& meter) {
  if (only_jumps_) return jump(ground, nullptr, algorithm, meter);
  if (ground.weights != nullptr || goals_.size() > most_goals_for_jumps) return search_cells(ground, algorithm, meter);

  const Prepared* const index = terrain_->index(rules_.prepare, coming_, meter);
  if (index != nullptr && index->hierarchy && starts_.size() * goals_.size() <= most_pairs_for_the_index) {
    algorithm = "hierarchy";
    return climbs_.route(*index->hierarchy, ground, starts_, goals_, meter);
  }
  const Landmarks* const landmarks = index != nullptr ? index->landmarks.get() : nullptr;
  const std::size_t cells = ground.open.cells();
  if (const std::uint64_t patience = cells / 2048;
      cells >= large_map && std::cmp_less(GoalBox(goals_).span_from(starts_[0]).steps() * 8, patience)) {
    algorithm = "astar";
    if (auto route = costs_.route(ground, starts_, goals_, std::min<std::uint64_t>(patience, 16384), meter))
      return *std::move(route);
  }
  if (cells >= huge_map && landmarks == nullptr) {
    const Terrain::Clutter clutter = terrain_->clutter(meter);
    const std::size_t bytes = clutter.turns * JumpGraph::bytes_per_point;
    if (clutter.has_diagonal && bytes > cells * 9) return search_cells(ground, algorithm, meter);
    algorithm = "bfs";
    if (!clutter.has_diagonal && bytes > cells / 4) return flood_.route(ground.open, starts_, goals_, meter);
  }
  return jump(ground, landmarks, algorithm, meter);
}

Waypoints Navigator::jump(const Ground& ground, const Landmarks* landmarks, std::string_view& algorithm, Meter& meter) {
  algorithm = landmarks != nullptr ? "jps+landmarks" : "jps";
  return jumps_.route({ground.open, terrain_->lines(meter), ground.diagonals, terrain_->lengths(), landmarks}, starts_,
                      goals_, meter);
}

Waypoints Navigator::search_cells(const Ground& ground, std::string_view& algorithm, Meter& meter) {
  if (ground.weights != nullptr || ground.diagonals != Diagonals::none) {
    algorithm = "astar";
    return costs_.route(ground, starts_, goals_, std::numeric_limits<std::uint64_t>::max(), meter)
        .value_or(Waypoints{});
  }
  algorithm = "sweep";
  if (ground.open.cells() < huge_map && sweep_.run(ground.open, starts_, goals_, Tile::far, meter)) {
    const auto goal = std::ranges::find_if(goals_, [&](Cell cell) { return sweep_.at(cell).has_value(); });
    if (goal == goals_.end()) return {};
    return trace_back(*goal, sweep_.at(*goal).value_or(0),
                      [&](Cell cell, std::int64_t distance) { return sweep_.at(cell) == distance; });
  }
  if (meter.stopped()) return {};
  algorithm = "bfs";
  return flood_.route(ground.open, starts_, goals_, meter);
}

void Navigator::field(const Ends& ends, bool are_goals, Field& field, const Options& options, double max_distance) {
  if (!(max_distance >= 0)) throw Error(fmt::format("a field's distance must be zero or more, not {}", max_distance));
  Meter meter(options);
  Ground ground = current_ground();
  ground.backwards = are_goals;
  keep_open(ground.open, ends, are_goals ? "the goal" : "the start", starts_);
  FieldData& data = FieldData::of(field);
  data.source = Source::none;
  field.status = are_goals ? Status::blocked_goal : Status::blocked_start;
  field.algorithm = "none";
  meter.run(field, [&] {
    if (starts_.empty()) return;
    const Source source = spread(ground, data, max_distance, field.algorithm, meter);
    if (meter.stopped()) return;
    data.source = source;
    field.status = Status::complete;
  });
}

Source Navigator::spread(const Ground& ground, FieldData& data, double max_distance, std::string_view& algorithm,
                         Meter& meter) {
  if (ground.weights != nullptr || ground.diagonals != Diagonals::none) {
    algorithm = "dijkstra";
    data.costs.spread(ground, starts_, max_distance, meter);
    return Source::costs;
  }
  const auto limit = static_cast<std::uint32_t>(std::min(max_distance, static_cast<double>(Map::max_cells)));
  algorithm = "sweep";
  if (data.sweep.run(ground.open, starts_, {}, limit, meter) || meter.stopped()) return Source::sweep;
  algorithm = "bfs";
  data.queue.run(ground.open, starts_, limit, meter);
  return Source::queue;
}

}  // namespace fewest::grid::detail
