// Filling a field, going on with one that a budget stopped, and repairing one are all the same call.
#pragma once

#include <span>

#include <fewest/grid/field.hpp>

#include "grid/router/route_finder.hpp"

namespace fewest::grid {

struct FieldRequest {
  std::span<const Cell> ends;
  bool are_goals = false;
  double max_distance = 0;
  bool wants_directions = true;  // Without them, Field::next() must not be called.
};

// Empties the field, and makes it remember the request. Throws Error for a bad one.
void ask_for_field(const Layout& map, const FieldRequest& request, Field& field);

// Brings the field towards being complete for the finder's map as it is, by the search that policy.hpp chooses.
// If it `may_go_on_later`, the budgets of time and nodes do not stop set-up, which could not be resumed.
// Throws Error if nothing was asked for, or if an end is outside the map.
void advance_field(RouteFinder& finder, Field& field, const Options& options, bool may_go_on_later);

// Both at once. Returns the work.
Work fill_field(RouteFinder& finder, const FieldRequest& request, Field& field, const Options& options);

}  // namespace fewest::grid
