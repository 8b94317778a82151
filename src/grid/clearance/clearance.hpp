// Where a round unit fits: the open cells whose centre is farther than its radius from the centre
// of every blocked cell. The map's edge is no obstacle. The time is linear in the cells, whatever the radius.
#pragma once

#include <functional>
#include <optional>

#include "grid/bit_grid.hpp"

namespace fewest::grid {

// Whether a unit of this radius is kept out of any open cell.
bool needs_clearance(double radius);

// Nothing if the meter stopped.
std::optional<BitGrid> clear_cells(const BitGrid& open, double radius, Meter& meter);

// Brings `clear` up to date after an edit of `open` within `area`, and reports each cell that it changes.
void update_clear_cells(BitGrid& clear, const BitGrid& open, double radius, CellRect area,
                        const std::function<void(Cell)>& changed);

}  // namespace fewest::grid
