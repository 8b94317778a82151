// The vector code that bounds a route's cost from the distances on a tile's borders.
#pragma once

#include <span>

#include "grid/astar/goal_box.hpp"
#include "grid/costs/cost_kernel.hpp"
#include "platform/compiler.hpp"

namespace fewest::grid {

// A lower bound from one landmark: the distance to the goal is at least `offset + sign * table[cell]`.
struct LandmarkBound {
  const Border* table;
  double sign;
  double offset;
};

// Starts loading what a table knows of a tile's borders.
inline void prefetch_borders(const Border* table, const Tiling& tiling, Cell tile) {
  for (int side = 0; side < straight_steps; ++side) {
    const Border& border = table[tiling.border(tile, side)];
    platform::prefetch(&border.bits.front());
    platform::prefetch(&border.bits.back());
  }
}

// What A* knows of the distance that is left: no route is cheaper than one across the lightest ground to the
// box round the goals, or than any landmark's bound.
struct Estimator {
  GoalBox goals;
  double straight, diagonal;
  std::span<const LandmarkBound> landmarks;
};

// The least of distance plus estimate on a border. The key is the same, but of equals it favours the farthest on.
struct Priority {
  double key = 0;
  double bound = 0;
};

struct BoundKernel {
  // For distances along one side of a tile.
  Priority (*prioritise)(const Estimator& estimator, const Tiling& tiling, Cell tile, int side,
                         const Border& distances);

  // The least of `distances[cell] + sign * table[cell]` on a tile's borders, over the cells with a distance.
  double (*least_sum)(const Tiling& tiling, Cell tile, const TileBorders& distances, const Border* table, double sign);
};

BoundKernel bound_kernel();

}  // namespace fewest::grid
