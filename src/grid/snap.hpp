#pragma once

#include <optional>

#include "grid/bit_grid.hpp"

namespace fewest::grid {

// The open cell nearest to a cell of the map in a straight line; of several, the first in reading order.
// Nothing if none is open. The time grows with the square of the distance, at 64 cells a step.
std::optional<Cell> nearest_open(const BitGrid& open, Cell cell);

}  // namespace fewest::grid
