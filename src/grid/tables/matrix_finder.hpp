// Fills a matrix in whichever way is the least counted work.
//
//   hub labels             a join for each pair
//   routes are quick       a route for each pair, as a sample of them shows
//   many lines             a group sweep for each eight, over the tiles' crossings
//   otherwise              a field for each row, or for each column if they are fewer
#pragma once

#include <span>

#include "grid/router/finder_pool.hpp"
#include "grid/tables/task_runner.hpp"

namespace fewest::grid {

// The values are row by row, and are all NaN at first. Some still are if the meter stops.
void fill_matrix(RouteFinders& finders, TaskRunner& tasks, std::span<const Cell> starts, std::span<const Cell> goals,
                 std::span<double> values, Meter& meter);

}  // namespace fewest::grid
