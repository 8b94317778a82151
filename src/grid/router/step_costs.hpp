// What the rules say of the costs of a map's steps. It goes by the rules themselves, and not by their terrain, which
// must be built within a query's budgets.
#pragma once

#include <fewest/grid/rules.hpp>

#include "grid/map_data.hpp"
#include "grid/terrain/terrain.hpp"

namespace fewest::grid {

inline bool may_meet_weights(const MapData& map, const Rules& rules) {
  return map.weights.any() || Terrain::may_add_weights(rules);
}

// If so, the route with the fewest steps is the cheapest.
inline bool steps_cost_the_same(const MapData& map, const Rules& rules) {
  return (rules.diagonals == Diagonals::none || rules.diagonal_cost == 1) && !may_meet_weights(map, rules);
}

}  // namespace fewest::grid
