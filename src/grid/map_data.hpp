#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include <fewest/grid/map.hpp>

#include "grid/bit_grid.hpp"

namespace fewest::grid {

// Throws Error if a map of this size is past the limits.
void require_within_limits(std::int64_t rows, std::int64_t cols);

// Throws Error, calling the cell by `role`, if it is outside the map.
void require_inside(const Layout& layout, Cell cell, const char* role);

namespace detail {

struct MapData {
  BitGrid open;
  std::vector<double> weights;  // By index; empty while all are 1.
  double least_weight = 1;      // No cell weighs less.

  static const MapData& of(const Map& map) { return *map.data_; }
  static Map make(BitGrid open);
};

}  // namespace detail

using detail::MapData;

}  // namespace fewest::grid
