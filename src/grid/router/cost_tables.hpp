// The costs of many routes, without the routes. The caller has checked that the ends are on the map.
//
// A matrix is filled from hub labels if there are any. Otherwise a sample of routes and one field
// show, by their counted work, whether a route for each pair or a field for each line is quicker.
#pragma once

#include <span>

#include "grid/router/crew.hpp"

namespace fewest::grid {

Costs find_costs(Crew& crew, std::span<const RouteQuery> queries, Forecast forecast, const Options& options);

// Throws Error if it has too many pairs.
Costs find_matrix(Crew& crew, std::span<const Cell> starts, std::span<const Cell> goals, const Options& options);

}  // namespace fewest::grid
