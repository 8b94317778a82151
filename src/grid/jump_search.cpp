#include "grid/jump_search.hpp"

#include "grid/goal_box.hpp"

namespace fewest::grid {
namespace {

using fewest::detail::Meter;

constexpr std::size_t most_bytes_kept = std::size_t{256} << 20;

// Narrow buckets keep the order near enough that few points are expanded twice.
constexpr int bucket_bits = step_bits - 3;

int sight_from(const JumpGround& ground, Cell cell, int way) {
  if (is_fan(ground.diagonals, way)) return 0;  // No route arrives that way after its elbow.
  for (int cells = 0;;) {
    cells += ground.lines.jump(cell + steps[way] * cells, way);
    if (!ground.open[ground.open.index(cell + steps[way] * cells)]) return cells - 1;
  }
}

}  // namespace

void JumpSearch::forget() {
  graph_.clear();
  reached_.clear();
}

void JumpSearch::reset(const JumpGround& ground, std::span<const Cell> goals, Meter& meter) {
  if (graph_.bytes() > std::min(most_bytes_kept, meter.room() / 2)) forget();
  for (const std::uint32_t point : reached_) graph_[point].distance = unreached;
  reached_.clear();
  queue_.clear();
  goals_.clear();
  for (const Cell cell : goals) {
    Goal& goal = goals_.emplace_back(Goal{cell, {}});
    for (int way = 0; way < straight_steps; ++way) goal.sight[way] = sight_from(ground, cell, way);
  }
}

inline void JumpSearch::try_goals(const JumpGround& ground, std::uint32_t point, Finish& finish) {
  const JumpGraph::Point& from = graph_[point];
  for (const Goal& goal : goals_) {
    // The straight part's length in each direction: negative in three of them.
    const Cell offset = from.cell - goal.cell;
    const bool slants = ground.diagonals != Diagonals::none;
    const int across = std::abs(offset.col) - (slants ? std::abs(offset.row) : 0);
    const int spare = std::min(goal.sight[offset.col < 0 ? west : east] - across,
                               goal.sight[offset.row < 0 ? north : south] + across);
    if (spare < 0) continue;
    const Length length = from.distance + ground.lengths.between(from.cell, goal.cell);
    if (length < finish.length &&
        is_clear(ground.open, ground.diagonals, from.cell, elbow(ground.diagonals, from.cell, goal.cell)))
      finish = {length, point, goal.cell};
  }
}

Waypoints JumpSearch::route(const JumpGround& ground, std::span<const Cell> starts, std::span<const Cell> goals,
                            Meter& meter) {
  reset(ground, goals, meter);
  const GoalBox box(goals);
  const Lengths lengths = ground.lengths;
  const int shift = ground.diagonals == Diagonals::none ? step_bits : bucket_bits;
  const Landmarks* const landmarks = goals.size() == 1 ? ground.landmarks : nullptr;
  const Landmarks::Distances at_goal = landmarks != nullptr ? landmarks->at(goals[0]) : Landmarks::Distances{};
  const auto estimate = [&](Cell cell) {
    const Length across_open_ground = lengths.of(box.span_from(cell));
    return landmarks != nullptr ? std::max(across_open_ground, landmarks->bound(landmarks->at(cell), at_goal))
                                : across_open_ground;
  };
  const auto reach = [&](const JumpGraph::Jump& jump, Length distance, std::uint32_t predecessor) {
    JumpGraph::Point& point = graph_[jump.point];
    reached_.push_back(jump.point);
    point.distance = distance;
    point.predecessor = predecessor;
    point.arrival = jump.arrival;
    graph_.prefetch(jump.arrival);
    queue_.push(static_cast<std::uint64_t>(distance + estimate(point.cell)) >> shift, {distance, jump.point});
  };
  for (const Cell start : starts) reach(graph_.start_at(start), 0, 0);

  Finish finish;
  std::size_t held = 0;
  for (Waiting top{}; queue_.pop(top) && static_cast<Length>(queue_.bucket() << shift) < finish.length;) {
    const JumpGraph::Point& point = graph_[top.point];
    if (point.distance != top.distance) continue;
    try_goals(ground, top.point, finish);
    if (finish.point != 0 && top.distance + estimate(point.cell) >= finish.length) continue;
    if (meter.stats.expanded % 64 == 0) meter.hold(graph_.bytes() - std::exchange(held, graph_.bytes()));
    if (!meter.expand()) return {};
    const auto jumps = graph_.jumps_from(ground, point);
    meter.stats.generated += jumps.size();
    for (const JumpGraph::Jump& jump : jumps)
      if (const Length distance = top.distance + jump.length; distance < graph_[jump.point].distance)
        reach(jump, distance, top.point);
  }
  return finish.point == 0 ? Waypoints{} : trace(ground, finish);
}

Waypoints JumpSearch::trace(const JumpGround& ground, const Finish& finish) {
  Waypoints route;
  route.reserve(32);
  route.push_back(finish.goal);
  for (std::uint32_t point = finish.point; point != 0; point = graph_[point].predecessor) {
    extend(route, elbow(ground.diagonals, graph_[point].cell, route.back()));
    extend(route, graph_[point].cell);
  }
  std::ranges::reverse(route);
  return route;
}

}  // namespace fewest::grid
