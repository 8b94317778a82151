#pragma once

#include <optional>

#include "grid/any_angle/lattice.hpp"

namespace fewest::grid {

// The open cell whose centre is nearest to a spot of the map in a straight line; of several, the first in reading
// order. Nothing if none is open. The time grows with the square of the distance, at 64 cells a step.
std::optional<Cell> nearest_open(const BitGrid& open, Spot spot);

inline std::optional<Cell> nearest_open(const BitGrid& open, Cell cell) {
  return open.at(cell) ? cell : nearest_open(open, centre_of(cell));
}

}  // namespace fewest::grid
