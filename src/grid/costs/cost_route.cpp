#include "grid/costs/cost_route.hpp"

#include <algorithm>
#include <cassert>

namespace fewest::grid {

void CostRoute::begin(const GridView& view, std::span<const Cell> starts, const Target& target, Meter& meter) {
  CostSweep::begin(view, starts, false, meter);
  aim_at(view, target);
  shelved_.clear();
  is_best_known_ = true;
}

void CostRoute::aim_at(const GridView& view, const Target& target) {
  goals_.clear();
  for (const Cell goal : target.goals) goals_.emplace_back(tiles_.tiling().place(Tiling::tile_of(goal)), goal);
  std::ranges::sort(goals_);
  estimator_ = {GoalBox(target.goals), view.least_weight, view.least_weight * view.length_of_a_diagonal(),
                target.landmarks};
  best_.reset();
  cost_ = infinity;
}

void CostRoute::follow(const GridView& view, const Changes& changes, const Target& target, Meter& meter) {
  const Estimator old = estimator_.value();
  aim_at(view, target);
  is_best_known_ = false;
  for (const TileQueue::News& news : shelved_) queue_.push(news);
  shelved_.clear();
  if (!old.landmarks.empty() || view.least_weight < old.straight || GoalBox(target.goals) != old.goals)
    prioritise_afresh();
  take_in(view, changes, meter);
}

// The old priorities may overestimate. Which distances were news is not known, so a tile's whole borders stand in.
void CostRoute::prioritise_afresh() {
  std::vector<TileQueue::News> waiting;
  while (const auto news = queue_.pop()) waiting.push_back(*news);
  const Estimator& estimator = estimator_.value();
  const BoundKernel bounds = bound_kernel();
  for (const TileQueue::News& news : waiting) {
    if (news.priority.bound == 0) queue_.push(news);
    const Cell tile = tiles_.tiling().tile(news.place);
    for (int side = 0; side < straight_steps; ++side) {
      const Priority priority = bounds.prioritise(estimator, tiles_.tiling(), tile, side, tiles_.border(tile, side));
      if (priority.bound < infinity) queue_.push({news.place, side, priority});
    }
  }
}

void CostRoute::look_at(std::span<const Goal> goals) {
  for (const auto& [place, goal] : goals) {
    const double distance = tiles_.distance_in(Tiling::tile_of(goal), goal);
    if (distance >= cost_) continue;
    best_ = goal;
    cost_ = distance;
  }
}

bool CostRoute::is_worth_a_turn(double bound) const {
  constexpr double rounding_of_a_route = 0x1p-38;  // Routes whose costs differ by less than this share are equal.
  return bound < cost_ * (1 - rounding_of_a_route);
}

Outcome CostRoute::advance(const GridView& view, Meter& meter) {
  Work allowance = unlimited_work;
  if (resume(view, allowance, meter) != Outcome::finished) return Outcome::stopped;
  if (!std::exchange(is_best_known_, true)) look_at(goals_);

  const Tiling& tiling = tiles_.tiling();
  const Estimator& estimator = estimator_.value();
  const BoundKernel bounds = bound_kernel();
  Task task;
  while (const auto news = queue_.pop()) {
    if (!is_worth_a_turn(news->priority.key)) break;
    if (!is_worth_a_turn(news->priority.bound)) {
      shelved_.push_back(*news);
      continue;
    }
    if (!meter.expand() || !begin_turn(*news, false, task.turn, meter)) {
      queue_.push(*news);
      return Outcome::stopped;
    }
    const Cell tile = task.turn.tile;
    for (const LandmarkBound& landmark : estimator.landmarks) prefetch_borders(landmark.table, tiling, tile);
    kernel_.relax(view, task.turn, task.relaxed);
    count_work(task, meter);
    if (estimator.landmarks.empty() && is_losing()) return Outcome::gave_up;  // They keep it ahead even in corridors.

    look_at(std::ranges::equal_range(goals_, news->place, {}, &Goal::first));
    for_each_neighbour_with_news(tiling, tile, task.relaxed, [&](Place neighbour, int side) {
      const TileQueue::News told{neighbour, opposite(side),
                                 bounds.prioritise(estimator, tiling, tile, side, task.relaxed.improved[side])};
      is_worth_a_turn(told.priority.bound) ? queue_.push(told) : shelved_.push_back(told);
    });
  }
  // A step may be too light to show in such distances. That matters only if the route has to take one.
  const bool may_hide_a_step = best_ && cost_ > greatest_exact(view);
  return may_hide_a_step && !walk_back(view).is_sound ? Outcome::gave_up : Outcome::finished;
}

Waypoints CostRoute::route(const GridView& view) const {
  if (!best_) return {};
  Walk walk = walk_back(view);
  assert(!walk.route.empty());
  return std::move(walk.route);
}

// Walks back from the goal, turning only where it must. A border's news may not have been taken by the tile on
// its other side, so it goes by each cell's least distance.
CostRoute::Walk CostRoute::walk_back(const GridView& view) const {
  const Cell goal = best_.value();
  bool is_sound = true;
  Waypoints route{goal};
  Cell cell = goal;
  int direction = 0;
  for (double distance = tiles_.least_distance(cell); distance > 0;) {
    const CellIndex index = view.open.index(cell);
    double before = 0;
    const auto offer_from = [&](int way) {
      if (!can_step(view.open, view.diagonals, index, steps[way])) return infinity;
      before = tiles_.least_distance(cell + steps[way]);
      return before + view.cost_of_step(cell + steps[way], opposite(way));
    };
    if (offer_from(direction) > distance * (1 + sweep_tolerance)) {
      std::array<double, steps.size()> offers{};
      for (int way = 0; way < std::ssize(offers); ++way) offers[way] = offer_from(way);
      const auto turn = static_cast<int>(std::ranges::min_element(offers) - offers.begin());
      if (turn != direction && cell != goal) route.push_back(cell);
      direction = turn;
      is_sound = is_sound && offers[turn] <= distance * (1 + sweep_tolerance);
      before = tiles_.least_distance(cell + steps[direction]);
    }
    if (before >= distance) return {};
    distance = before;
    cell = cell + steps[direction];
  }
  if (cell != goal) route.push_back(cell);
  std::ranges::reverse(route);
  return {std::move(route), is_sound};
}

}  // namespace fewest::grid
