// The exact geometry of any-angle routes.
//
// A Spot is a point in 256ths of a cell from the map's top left corner, so cell (r, c) is the square from
// (256 r, 256 c) to (256 r + 256, 256 c + 256). Coordinates are below 2^28, and products of two fit in 64 bits.
// So what can be seen from where is decided in integers. Only lengths, which are square roots, are rounded.
#pragma once

#include <cmath>
#include <compare>
#include <cstdint>
#include <limits>

#include <fewest/grid/position.hpp>

#include "grid/areas.hpp"

namespace fewest::grid {

inline constexpr int spot_bits = 8;
inline constexpr int spots_per_cell = 1 << spot_bits;
static_assert(Position::grain * spots_per_cell == 1 && std::int64_t{Map::max_side} * spots_per_cell < (1 << 28));

inline constexpr double no_way = std::numeric_limits<double>::infinity();  // The length of a route that there is not.

struct Spot {
  std::int32_t y = 0;
  std::int32_t x = 0;

  auto operator<=>(const Spot&) const = default;
};

constexpr Spot centre_of(Cell cell) {
  return {cell.row * spots_per_cell + spots_per_cell / 2, cell.col * spots_per_cell + spots_per_cell / 2};
}

constexpr Position position_of(Spot spot) { return {spot.y * Position::grain - 0.5, spot.x * Position::grain - 0.5}; }

constexpr bool is_on_a_line(std::int32_t coordinate) { return coordinate % spots_per_cell == 0; }

// The row or column that is entered from a coordinate, going in the direction of `sign`.
constexpr int cell_entered(std::int32_t coordinate, int sign) {
  return (sign > 0 ? coordinate : coordinate - 1) >> spot_bits;
}

// The one, two or four cells that a spot touches, some of which may be off the map.
constexpr CellRect cells_touching(Spot spot) {
  return {
      {cell_entered(spot.y, -1), cell_entered(spot.x, -1)}, is_on_a_line(spot.y) ? 2 : 1, is_on_a_line(spot.x) ? 2 : 1};
}

inline bool touches_an_open_cell(const BitGrid& open, Spot spot) {
  bool touches = false;
  for_each_cell_in(cells_touching(spot), [&](Cell cell) { touches = touches || open.at(cell); });
  return touches;
}

// In spots.
constexpr std::int64_t squared_distance(Spot a, Spot b) {
  return std::int64_t{a.y - b.y} * (a.y - b.y) + std::int64_t{a.x - b.x} * (a.x - b.x);
}

// In cells.
inline double length_of(double down, double across) {
  return std::sqrt(down * down + across * across) * Position::grain;
}
inline double distance(Spot a, Spot b) { return length_of(a.y - b.y, a.x - b.x); }

constexpr bool are_in_line(Spot a, Spot b, Spot c) {
  return std::int64_t{b.y - a.y} * (c.x - b.x) == std::int64_t{b.x - a.x} * (c.y - b.y);
}

// A closed rectangle.
struct SpotBox {
  Spot low{std::numeric_limits<std::int32_t>::max(), std::numeric_limits<std::int32_t>::max()};
  Spot high{std::numeric_limits<std::int32_t>::min(), std::numeric_limits<std::int32_t>::min()};

  static SpotBox of(CellRect area) {
    return {{area.corner.row * spots_per_cell, area.corner.col * spots_per_cell},
            {(area.corner.row + area.rows) * spots_per_cell, (area.corner.col + area.cols) * spots_per_cell}};
  }

  void add(const SpotBox& other) {
    low = {std::min(low.y, other.low.y), std::min(low.x, other.low.x)};
    high = {std::max(high.y, other.high.y), std::max(high.x, other.high.x)};
  }
  void add(Spot spot) { add({spot, spot}); }

  [[nodiscard]] bool touches(const SpotBox& other) const {
    return low.y <= other.high.y && other.low.y <= high.y && low.x <= other.high.x && other.low.x <= high.x;
  }
  [[nodiscard]] double distance_from(Spot spot) const {
    return distance(spot, {std::min(std::max(spot.y, low.y), high.y), std::min(std::max(spot.x, low.x), high.x)});
  }
};

}  // namespace fewest::grid
