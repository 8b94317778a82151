#include "grid/jps/jump_search.hpp"

#include <algorithm>

#include "grid/astar/goal_box.hpp"

namespace fewest::grid {
namespace {

// Between queries, a larger graph is dropped and found again.
constexpr std::size_t most_bytes_kept = std::size_t{256} << 20;

// With diagonals a bucket is an eighth of a step wide, so that few points are expanded twice.
constexpr int bucket_bits_in_a_step = 3;

constexpr std::uint64_t expansions_per_charge = 64;  // How often the graph's growth is counted as memory.

// The open cells in a straight line from a cell, as far as the first that is near a patch.
int sight_from(const JumpView& view, Cell cell, int direction) {
  if (is_fan(view.diagonals, direction)) return 0;  // No canonical route ends with such steps.
  for (int cells = 0;;) {
    cells += view.lines.jump(cell + steps[direction] * cells, direction);
    const CellIndex stop = view.open.index(cell + steps[direction] * cells);
    if (!view.open[stop]) return cells - 1;
    if (view.is_near_a_patch(stop)) return cells;
  }
}

// Whether the first part of the canonical route to a goal can be walked, without coming near a patch on the way.
bool is_fan_clear(const JumpView& view, Cell from, Cell goal) {
  const Cell turn = turning_point(view.diagonals, from, goal);
  if (!is_clear(view.open, view.diagonals, from, turn)) return false;
  if (view.patches == nullptr) return true;
  for (Cell at = turn; at != from; at = at + heading(turn, from))
    if (at != goal && view.patches->is_near(view.open.index(at))) return false;
  return true;
}

}  // namespace

void JumpSearch::forget() {
  graph_.clear();
  reached_.clear();
}

void JumpSearch::reset(const JumpView& view, std::span<const Cell> goals, Meter& meter) {
  if (graph_.bytes() > std::min(most_bytes_kept, meter.room() / 2)) forget();
  for (const std::uint32_t point : reached_) graph_[point].distance = unreached;
  reached_.clear();
  queue_.clear();
  goals_.clear();
  for (const Cell cell : goals) {
    Goal& goal = goals_.emplace_back(Goal{cell, {}});
    for (int direction = 0; direction < straight_steps; ++direction)
      goal.sight[direction] = sight_from(view, cell, direction);
  }
}

inline void JumpSearch::try_goals(const JumpView& view, std::uint32_t point, Finish& finish) {
  const JumpGraph::Point& from = graph_[point];
  for (const Goal& goal : goals_) {
    // The canonical route ends with `across` steps along the goal's row, or with -`across` along its
    // column. The goal must be able to see that far.
    const Cell offset = from.cell - goal.cell;
    const bool has_diagonals = view.diagonals != Diagonals::none;
    const int across = std::abs(offset.col) - (has_diagonals ? std::abs(offset.row) : 0);
    const int spare = std::min(goal.sight[offset.col < 0 ? west : east] - across,
                               goal.sight[offset.row < 0 ? north : south] + across);
    if (spare < 0) continue;
    const Length length = from.distance + view.length(from.cell, goal.cell);
    if (length < finish.length && is_fan_clear(view, from.cell, goal.cell)) finish = {length, point, goal.cell};
  }
}

std::optional<Waypoints> JumpSearch::route(const JumpView& view, std::span<const Cell> starts,
                                           std::span<const Cell> goals, Meter& meter) {
  reset(view, goals, meter);
  const GoalBox box(goals);
  const Lengths least = view.least_lengths();
  const int shift = view.lengths.step_bits - (view.diagonals == Diagonals::none ? 0 : bucket_bits_in_a_step);
  const Length too_long = view.patches != nullptr ? JumpView::too_long : unreached;
  const auto estimate = [&](Cell cell) { return least.of(box.steps_from(cell)); };
  const auto reach = [&](const JumpGraph::Jump& jump, Length distance, std::uint32_t predecessor) {
    JumpGraph::Point& point = graph_[jump.point];
    reached_.push_back(jump.point);
    point.distance = distance;
    point.predecessor = predecessor;
    point.arrival = jump.arrival;
    graph_.prefetch(jump.arrival);
    const auto bucket = static_cast<std::uint64_t>(distance + estimate(point.cell)) >> shift;
    queue_.push(bucket, {distance, jump.point});
  };
  for (const Cell start : starts) reach(graph_.start_at(start), 0, 0);

  Finish finish;
  std::size_t charged = 0;
  for (Waiting top{}; queue_.pop(top);) {
    const auto least_length_waiting = static_cast<Length>(queue_.bucket() << shift);
    if (least_length_waiting >= finish.length) break;
    const JumpGraph::Point& point = graph_[top.point];
    if (point.distance != top.distance) continue;  // It has been reached by a shorter route since.
    if (top.distance >= too_long) return std::nullopt;
    try_goals(view, top.point, finish);
    if (finish.point != 0 && top.distance + estimate(point.cell) >= finish.length) continue;
    if (meter.stats.expanded % expansions_per_charge == 0) {
      if (!meter.charge(graph_.bytes() - charged)) return Waypoints{};
      charged = graph_.bytes();
    }
    if (!meter.expand()) return Waypoints{};
    const auto jumps = graph_.jumps_from(view, point);
    meter.stats.generated += jumps.size();
    for (const JumpGraph::Jump& jump : jumps)
      if (const Length distance = top.distance + jump.length; distance < graph_[jump.point].distance)
        reach(jump, distance, top.point);
  }
  if (finish.point == 0) return Waypoints{};
  return finish.length < too_long ? std::optional(trace(view, finish)) : std::nullopt;
}

Waypoints JumpSearch::trace(const JumpView& view, const Finish& finish) {
  Waypoints route;
  route.reserve(32);
  route.push_back(finish.goal);
  for (std::uint32_t point = finish.point; point != 0; point = graph_[point].predecessor) {
    extend(route, turning_point(view.diagonals, graph_[point].cell, route.back()));
    extend(route, graph_[point].cell);
  }
  std::ranges::reverse(route);
  return route;
}

}  // namespace fewest::grid
