// The vector code of the group sweep, compiled for each instruction set and chosen at run time.
#pragma once

#include <array>
#include <cstdint>

#include "grid/crossings/crossings.hpp"

namespace fewest::grid {

inline constexpr int group_size = 8;

// A gate's distance from each end of a group.
struct alignas(64) GroupDistances {
  std::array<double, group_size> from;
};

struct GroupTurn {
  const TileCrossings* crossings;
  bool backwards;
  std::uint64_t news;                                   // A bit for each gate that has improved since the last turn.
  std::array<GroupDistances*, straight_steps> borders;  // Each has Tiling::side of them.
};

struct Crossed {
  std::uint64_t improved = 0;                // A bit for each gate.
  std::array<double, straight_steps> least;  // Of the improved distances on each side.
};

// Carries the news across the tile to all its gates.
using CrossingKernel = Crossed (*)(const GroupTurn& turn);

CrossingKernel crossing_kernel();

}  // namespace fewest::grid
