#pragma once

#include <algorithm>
#include <vector>

#include "grid/steps.hpp"

namespace fewest::grid {

using Waypoints = std::vector<Cell>;

// Extends a route in a straight line to `cell`, keeping only its ends and turns.
inline void extend(Waypoints& route, Cell cell) {
  if (!route.empty() && route.back() == cell) return;
  if (route.size() >= 2 && heading(route[route.size() - 2], route.back()) == heading(route.back(), cell))
    route.pop_back();
  route.push_back(cell);
}

// Calls `visit(cell)` for every cell of a route, both ends included.
void for_each_cell(const Waypoints& route, auto visit) {
  if (route.empty()) return;
  Cell cell = route.front();
  visit(cell);
  for (const Cell turn : route)
    for (const Cell step = heading(cell, turn); cell != turn;) visit(cell = cell + step);
}

// The route to `goal`, found by walking `length` straight steps back from it, each onto a cell for
// which `is_at(cell, distance)` holds. It turns only where it must.
Waypoints trace_back(Cell goal, std::int64_t length, auto is_at) {
  Waypoints route{goal};
  Cell cell = goal;
  for (int way = 0; length > 0; --length) {
    if (!is_at(cell + steps[way], length - 1)) {
      if (cell != goal) route.push_back(cell);
      for (way = 0; !is_at(cell + steps[way], length - 1);) ++way;
    }
    cell = cell + steps[way];
  }
  if (cell != goal) route.push_back(cell);
  std::ranges::reverse(route);
  return route;
}

}  // namespace fewest::grid
