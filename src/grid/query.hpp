// What every way of answering a query begins and ends with.
#pragma once

#include <span>
#include <vector>

#include <fewest/grid/router.hpp>

#include "grid/ground.hpp"
#include "grid/waypoints.hpp"

namespace fewest::grid {

// Puts the open ones of the ends in `kept`. Throws Error if there are no ends, or one is outside.
void keep_open(const BitGrid& open, const Ends& ends, const char* role, std::vector<Cell>& kept);

// Makes `route` a found one, and works out its cost. Does nothing if there are no waypoints.
void set_waypoints(Route& route, Waypoints waypoints, const Ground& ground);

}  // namespace fewest::grid
