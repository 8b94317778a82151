// The shape of canonical routes: the one that is searched, of all those that take the same steps in another order.
//
// Between two turns that walls force, a shortest route can always take all its diagonal steps first
// and then its straight ones; without diagonals, its vertical steps and then its horizontal ones.
// The first kind of direction is a fan: each of its cells sends a straight jump to either side.
#pragma once

#include <array>
#include <cstdlib>

#include "grid/waypoints.hpp"

namespace fewest::grid {

constexpr bool is_fan(Diagonals diagonals, int direction) {
  return diagonals == Diagonals::none ? direction == south || direction == north : direction >= straight_steps;
}

// The two straight directions of a fan.
constexpr std::array<int, 2> sides_of(int fan) {
  if (fan < straight_steps) return {east, west};
  return {fan - straight_steps, (fan + 1) % straight_steps};  // A diagonal lies between these two.
}

// Where the canonical route between two cells turns from its fan to its straight part.
inline Cell turning_point(Diagonals diagonals, Cell from, Cell to) {
  if (diagonals == Diagonals::none) return {to.row, from.col};
  return from + heading(from, to) * OctileSteps(from, to).diagonal;
}

inline Waypoints canonical_route(Diagonals diagonals, Cell from, Cell to) {
  Waypoints route{from};
  extend(route, turning_point(diagonals, from, to));
  extend(route, to);
  return route;
}

// Whether a straight or diagonal line can be walked.
inline bool is_clear(const BitGrid& open, Diagonals diagonals, Cell from, Cell to) {
  const Cell step = heading(from, to);
  const CellIndex end = open.index(to);
  for (CellIndex at = open.index(from); at != end; at += step.row * open.stride + step.col)
    if (!can_step(open, diagonals, at, step)) return false;
  return true;
}

// Whether the canonical route between two cells can be walked.
inline bool is_canonically_clear(const BitGrid& open, Diagonals diagonals, Cell from, Cell to) {
  const Cell turn = turning_point(diagonals, from, to);
  return is_clear(open, diagonals, from, turn) && is_clear(open, diagonals, turn, to);
}

}  // namespace fewest::grid
