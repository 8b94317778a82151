// What every way of answering a query begins and ends with.
#pragma once

#include <span>
#include <vector>

#include <fewest/grid/router.hpp>

#include "grid/grid_view.hpp"
#include "grid/snap.hpp"
#include "grid/waypoints.hpp"

namespace fewest::grid {

// Throws Error, calling the ends by `role`, if there are none or one is outside the map.
void require_ends(const Layout& layout, std::span<const Cell> ends, const char* role);

// Calls `visit(cell, position)` for each of the ends that is open. If it `snaps`, the nearest open cell stands for
// each of the others, until the meter stops.
void for_each_usable_end(const BitGrid& open, std::span<const Cell> ends, bool snaps, Meter& meter, auto visit) {
  for (std::size_t position = 0; position < ends.size(); ++position) {
    if (open.at(ends[position])) {
      visit(ends[position], position);
    } else if (snaps) {
      const auto nearest = meter.alive() ? nearest_open(open, ends[position]) : std::nullopt;
      if (!nearest) return;
      visit(*nearest, position);
    }
  }
}

// Puts those cells in `kept`.
inline void keep_usable(const BitGrid& open, std::span<const Cell> ends, bool snaps, std::vector<Cell>& kept,
                        Meter& meter) {
  kept.clear();
  for_each_usable_end(open, ends, snaps, meter, [&](Cell cell, std::size_t /*position*/) { kept.push_back(cell); });
}

// Makes `route` a found and optimal one, and works out its cost. Does nothing if there are no waypoints.
void set_waypoints(Route& route, Waypoints waypoints, const GridView& view);

}  // namespace fewest::grid
