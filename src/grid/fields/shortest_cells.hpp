#pragma once

#include <span>

#include "grid/router/route_finder.hpp"

namespace fewest::grid {

// The cells that lie on some cheapest route. Throws Error as a route does.
ShortestCells find_shortest_cells(RouteFinder& finder, std::span<const Cell> starts, std::span<const Cell> goals,
                                  const Options& options);

}  // namespace fewest::grid
