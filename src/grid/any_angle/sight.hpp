// Lines of sight, in exact arithmetic.
#pragma once

#include <optional>
#include <span>

#include "grid/any_angle/lattice.hpp"

namespace fewest::grid {

// Whether the segment between two spots of the map keeps to open cells. It may touch walls, but not pass between two
// that share an edge or a corner. It takes a word for each 56 cells of each row that it crosses.
bool is_in_sight(const BitGrid& open, Spot from, Spot to);

// The nearest of the sorted `spots` that is in sight, inside `area`, and nearer than `limit`.
std::optional<Spot> nearest_in_sight(const BitGrid& open, Spot from, std::span<const Spot> spots, const SpotBox& area,
                                     double limit);

// Whether a unit can follow these waypoints, of which all but the ends are corners of cells.
bool is_clear(const BitGrid& open, std::span<const Spot> waypoints);

}  // namespace fewest::grid
