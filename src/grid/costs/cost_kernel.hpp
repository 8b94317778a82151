// The vector code of the cost sweep, compiled for each instruction set and chosen at run time.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "grid/astar/goal_box.hpp"
#include "grid/costs/tiling.hpp"
#include "grid/grid_view.hpp"
#include "platform/compiler.hpp"

namespace fewest::grid {

// The same steps in another order give a sum that differs by rounding. A distance counts as improved
// only if it is less by more than this share, or each such difference would be carried across the map.
inline constexpr double sweep_tolerance = 0x1p-45;

// A tile's rows and columns are both stored in the kernel's own order: see CostKernel::position.
template <class T>
struct alignas(64) TileOf {
  std::array<std::array<T, Tiling::side>, Tiling::side> at;
};
using TileDistances = TileOf<double>;

// For each cell, the direction of the neighbour that it is best reached from, if that is in the tile.
using TileDirections = TileOf<std::uint8_t>;
inline constexpr std::uint8_t no_direction = 8;

using TileBorders = std::array<Border, straight_steps>;

// One tile's turn.
struct TileTurn {
  Cell tile{};
  int first_side = north;  // Where the best news came from. It affects only the speed.
  bool is_fresh = true;    // `distances` holds nothing yet.
  TileDistances* distances = nullptr;
  TileDirections* directions = nullptr;  // Null if they are not wanted.
  std::array<Border*, straight_steps> borders{};

  // Takes its borders from those of a whole map.
  void find_borders(const Tiling& tiling, Border* all) {
    for (int side = 0; side < straight_steps; ++side) borders[side] = all + tiling.border(tile, side);
  }
};

struct Relaxed {
  TileBorders improved;                      // For the sides below: the new distances, and infinity for the rest.
  std::array<double, straight_steps> least;  // Of those.
  unsigned sides = 0;                        // A bit for each border that improved.
  int passes = 0;
  int open_cells = 0;
  double greatest = 0;  // Of the finite distances, if directions were wanted; otherwise 0.
};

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

struct CostKernel {
  // Where each row or column of a tile is stored.
  std::array<std::uint8_t, Tiling::side> position;

  // Takes in the distances on the tile's borders, makes all its own consistent, and lowers the borders to them.
  void (*relax)(const GridView& view, const TileTurn& turn, Relaxed& result);

  // For distances along one side of a tile.
  Priority (*prioritise)(const Estimator& estimator, const Tiling& tiling, Cell tile, int side,
                         const Border& distances);

  // The least of `distances[cell] + sign * table[cell]` on a tile's borders, over the cells with a distance.
  double (*least_sum)(const Tiling& tiling, Cell tile, const TileBorders& distances, const Border* table, double sign);
};

CostKernel cost_kernel();

}  // namespace fewest::grid
