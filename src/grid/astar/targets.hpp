// What a search cell by cell is after: how it estimates the distance that is left, and when it may stop.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "grid/astar/goal_box.hpp"
#include "grid/grid_view.hpp"

namespace fewest::grid {

// The target of a field: everything within a limit.
struct FieldTarget {
  double bound;

  [[nodiscard]] static double estimate(Cell /*cell*/) { return 0; }
  void arrive(Cell /*cell*/, double /*distance*/) {}
};

// The target of a route: the estimate is the cost across the cheapest ground to the box round the goals.
class RouteTarget {
 public:
  RouteTarget(const GridView& view, std::span<const Cell> goals)
      : goals_(goals.begin(), goals.end()),
        box_(goals),
        straight_(view.least_weight),
        diagonal_(view.least_weight * view.length_of_a_diagonal()) {
    std::ranges::sort(goals_);
  }

  double bound = infinity;  // Only a route that costs this or less is still wanted.
  std::optional<Cell> best;

  [[nodiscard]] double estimate(Cell cell) const {
    const OctileSteps count = box_.steps_from(cell);
    return count.straight * straight_ + count.diagonal * diagonal_;
  }

  void arrive(Cell cell, double distance) {
    if (!box_.contains(cell) || distance > bound || !std::ranges::binary_search(goals_, cell)) return;
    best = cell;
    constexpr double rounding = 1e-13;  // Equal routes differ by this share, and are not worth finding.
    bound = distance > 0 ? distance * (1 - rounding) : -infinity;
  }

 private:
  std::vector<Cell> goals_;
  GoalBox box_;
  double straight_, diagonal_;
};

}  // namespace fewest::grid
