// The costs of many routes, without the routes. The caller has checked that the ends are on the map.
#pragma once

#include <span>

#include "grid/router/crew.hpp"

namespace fewest::grid {

Costs find_costs(Crew& crew, std::span<const RouteQuery> queries, Forecast forecast, const Options& options);

// Throws Error if it has too many pairs.
Costs find_matrix(Crew& crew, std::span<const Cell> starts, std::span<const Cell> goals, const Options& options);

}  // namespace fewest::grid
