#pragma once

#include <span>

#include <fewest/search/method.hpp>

#include "grid/grid_view.hpp"
#include "grid/waypoints.hpp"

namespace fewest::grid {

struct GenericRoute {
  Waypoints waypoints{};  // Empty if there is no route, or if the meter stopped.
  bool optimal = false;
};

// Finds a route with an algorithm and a visited set of the generic engine. The ends are open, and
// there may be no goal. The observer may be empty.
GenericRoute search_generically(const GridView& view, std::span<const Cell> starts, std::span<const Cell> goals,
                                Method method, const EventObserver<Cell>& observer, Meter& meter);

}  // namespace fewest::grid
