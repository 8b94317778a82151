#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include <fewest/grid/map.hpp>

#include "grid/bit_grid.hpp"

namespace fewest::grid {

class Terrain;

// Throws Error if a map of this size is past the limits.
void require_within_limits(std::int64_t rows, std::int64_t cols);

// Throws Error, calling the cell by `role`, if it is outside the map.
void require_inside(const Layout& layout, Cell cell, const char* role);

namespace detail {

struct MapData {
  BitGrid open;
  std::vector<double> weights;  // By index; empty while all are 1.
  double least_weight = 1;      // No cell weighs less.

  // No two maps have the same, so a router can tell that its map has been assigned another.
  std::uint64_t identity = ++maps_made;
  static inline std::atomic<std::uint64_t> maps_made = 0;

  mutable std::mutex terrains_mutex;
  mutable std::vector<std::shared_ptr<Terrain>> terrains;  // They are told of every edit.

  static const MapData& of(const Map& map) { return *map.data_; }
  static Map make(BitGrid open);
};

}  // namespace detail

using detail::MapData;

}  // namespace fewest::grid
