#pragma once

#include "grid/bit_grid.hpp"

namespace fewest::grid {

// Whether both cells are open, and the segment between their centres enters no blocked cell's square. It may
// touch a wall's corner, but not pass between two walls that meet at one. The arithmetic is exact.
bool is_in_sight(const BitGrid& open, Cell from, Cell to);

}  // namespace fewest::grid
