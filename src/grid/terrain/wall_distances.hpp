// The exact straight-line distance from each cell to the nearest wall, in time linear in the cells.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "grid/bit_grid.hpp"

namespace fewest::grid {

// Distances are squared, so that they are whole numbers. This is the greatest reach whose square fits.
inline constexpr int greatest_reach = 65'535;

// The squared distances, by index. Any of `reach` or more is given as the square of `reach`. The map's edge is no
// wall. Nothing if the meter stopped.
std::optional<std::vector<std::uint32_t>> squared_wall_distances(const BitGrid& open, int reach, Meter& meter);

}  // namespace fewest::grid
