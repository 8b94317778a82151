// Where a round unit fits: the open cells whose centre is farther than its radius from the centre
// of every blocked cell. The map's edge is no obstacle.
#pragma once

#include <functional>

#include "grid/bit_grid.hpp"

namespace fewest::grid {

BitGrid clear_cells(const BitGrid& open, double radius);

// Brings `clear` up to date after one cell of `open` has changed, and reports each cell that it changes.
void update_clear_cells(BitGrid& clear, const BitGrid& open, double radius, Cell cell,
                        const std::function<void(Cell)>& changed);

}  // namespace fewest::grid
