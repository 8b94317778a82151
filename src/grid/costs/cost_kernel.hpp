// The vector code that relaxes one tile, compiled for each instruction set and chosen at run time.
#pragma once

#include <array>
#include <cstdint>

#include "grid/costs/tiling.hpp"
#include "grid/grid_view.hpp"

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

struct CostKernel {
  // Where each row or column of a tile is stored.
  std::array<std::uint8_t, Tiling::side> position;

  // Takes in the distances on the tile's borders, makes all its own consistent, and lowers the borders to them.
  void (*relax)(const GridView& view, const TileTurn& turn, Relaxed& result);
};

CostKernel cost_kernel();

}  // namespace fewest::grid
