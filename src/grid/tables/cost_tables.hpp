// The costs of many routes, without the routes. The caller has checked that the ends are on the map.
#pragma once

#include <functional>
#include <span>

#include "grid/router/finder_pool.hpp"
#include "grid/tables/task_runner.hpp"

namespace fewest::grid {

struct BlankTable {
  std::size_t rows, cols;
  double value;
};

// `fill(tasks, values, meter)` works out the values, unless the meter stops.
Costs tabulate(std::function<void(unsigned)> gather, BlankTable blank, const Options& options,
               const std::function<void(TaskRunner&, std::span<double>, Meter&)>& fill);

// Throws Error if a matrix has too many.
void require_few_enough_pairs(std::size_t starts, std::size_t goals);

Costs find_costs(RouteFinders& finders, std::span<const RouteQuery> queries, Forecast forecast, const Options& options);

// Throws Error if it has too many pairs.
Costs find_matrix(RouteFinders& finders, std::span<const Cell> starts, std::span<const Cell> goals,
                  const Options& options);

}  // namespace fewest::grid
