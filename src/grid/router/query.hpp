// What every way of answering a query begins and ends with.
#pragma once

#include <span>
#include <vector>

#include <fewest/grid/router.hpp>

#include "grid/grid_view.hpp"
#include "grid/waypoints.hpp"

namespace fewest::grid {

// Throws Error, calling the ends by `role`, if there are none or one is outside the map.
void require_ends(const Layout& layout, std::span<const Cell> ends, const char* role);

// Makes `route` a found and optimal one, and works out its cost. Does nothing if there are no waypoints.
void set_waypoints(Route& route, Waypoints waypoints, const GridView& view);

}  // namespace fewest::grid
