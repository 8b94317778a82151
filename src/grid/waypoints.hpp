#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <vector>

#include "grid/steps.hpp"

namespace fewest::grid {

// A route's ends and turns. Each is in a straight or diagonal line from the one before.
using Waypoints = std::vector<Cell>;

// Extends a route in a straight line to `cell`, keeping only its ends and turns.
inline void extend(Waypoints& route, Cell cell) {
  if (!route.empty() && route.back() == cell) return;
  if (route.size() >= 2 && heading(route[route.size() - 2], route.back()) == heading(route.back(), cell))
    route.pop_back();
  route.push_back(cell);
}

inline OctileSteps steps_of(const Waypoints& route) {
  OctileSteps count = OctileSteps::counted(0, 0);
  for (std::size_t i = 1; i < route.size(); ++i) count = count + OctileSteps(route[i - 1], route[i]);
  return count;
}

// The route to `goal`, found by walking `length` straight steps back from it, each onto a cell for
// which `is_at(cell, distance)` holds. It turns only where it must.
Waypoints trace_back(Cell goal, std::int64_t length, auto is_at) {
  Waypoints route{goal};
  Cell cell = goal;
  for (int direction = 0; length > 0; --length) {
    if (!is_at(cell + steps[direction], length - 1)) {
      if (cell != goal) route.push_back(cell);
      for (direction = 0; !is_at(cell + steps[direction], length - 1);) {
        ++direction;
        assert(direction < straight_steps);  // A cell that was reached has a neighbour one step nearer.
      }
    }
    cell = cell + steps[direction];
  }
  if (cell != goal) route.push_back(cell);
  std::ranges::reverse(route);
  return route;
}

}  // namespace fewest::grid
