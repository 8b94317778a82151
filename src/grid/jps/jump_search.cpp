#include "grid/jps/jump_search.hpp"

#include <algorithm>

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
  graph_.clear(true);
  reached_.clear();
}

FEWEST_ALWAYS_INLINE inline void JumpSearch::reach(const Scale& scale, const JumpGraph::Jump& jump, Length distance,
                                                   std::uint32_t predecessor) {
  JumpGraph::Point& point = graph_[jump.point];
  reached_.push_back(jump.point);
  point.distance = distance;
  point.predecessor = predecessor;
  point.arrival = jump.arrival;
  graph_.prefetch(jump.arrival);
  queue_.push(static_cast<std::uint64_t>(distance + scale.estimate(point.cell)) >> scale.shift, {distance, jump.point});
}

void JumpSearch::begin(const JumpView& view, std::span<const Cell> starts, std::span<const Cell> goals, Meter& meter) {
  for (const std::uint32_t point : reached_) graph_[point].distance = unreached;
  if (graph_.bytes() > std::min(most_bytes_kept, meter.room() / 2)) graph_.clear(false);
  reached_.clear();
  queue_.clear();
  goals_.clear();
  for (const Cell cell : goals) {
    Goal& goal = goals_.emplace_back(Goal{cell, {}});
    for (int direction = 0; direction < straight_steps; ++direction)
      goal.sight[direction] = sight_from(view, cell, direction);
  }
  finish_ = {};
  charged_bytes_ = 0;
  const int shift = view.lengths.step_bits - (view.diagonals == Diagonals::none ? 0 : bucket_bits_in_a_step);
  const Scale& scale = scale_.emplace(Scale{GoalBox(goals), view.least_lengths(), shift});
  for (const Cell start : starts) reach(scale, graph_.start_at(start), 0, 0);
}

inline void JumpSearch::try_goals(const JumpView& view, std::uint32_t point) {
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
    if (length < finish_.length && is_fan_clear(view, from.cell, goal.cell)) finish_ = {length, point, goal.cell};
  }
}

Outcome JumpSearch::advance(const JumpView& view, Meter& meter) {
  const Scale scale = scale_.value();
  const Length too_long = view.patches != nullptr ? JumpView::too_long : unreached;
  for (Waiting top{}; queue_.pop(top);) {
    const auto least_length_waiting = static_cast<Length>(queue_.bucket() << scale.shift);
    if (least_length_waiting >= finish_.length) break;
    const JumpGraph::Point& point = graph_[top.point];
    if (point.distance != top.distance) continue;  // It has been reached by a shorter route since.
    if (top.distance >= too_long) return Outcome::gave_up;
    try_goals(view, top.point);
    if (finish_.point != 0 && top.distance + scale.estimate(point.cell) >= finish_.length) continue;
    if (meter.stats.expanded % expansions_per_charge == 0) {
      if (!meter.charge(graph_.bytes() - charged_bytes_)) return Outcome::stopped;
      charged_bytes_ = graph_.bytes();
    }
    if (!meter.expand()) {
      queue_.push(queue_.bucket(), top);
      return Outcome::stopped;
    }
    const auto jumps = graph_.jumps_from(view, point);
    meter.stats.generated += jumps.size();
    for (const JumpGraph::Jump& jump : jumps)
      if (const Length distance = top.distance + jump.length; distance < graph_[jump.point].distance)
        reach(scale, jump, distance, top.point);
  }
  return finish_.point != 0 && finish_.length >= too_long ? Outcome::gave_up : Outcome::finished;
}

Waypoints JumpSearch::route(const JumpView& view) {
  if (finish_.point == 0) return {};
  Waypoints route;
  route.reserve(32);
  route.push_back(finish_.goal);
  for (std::uint32_t point = finish_.point; point != 0; point = graph_[point].predecessor) {
    extend(route, turning_point(view.diagonals, graph_[point].cell, route.back()));
    extend(route, graph_[point].cell);
  }
  std::ranges::reverse(route);
  return route;
}

}  // namespace fewest::grid
