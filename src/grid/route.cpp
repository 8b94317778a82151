#include <fewest/grid/router.hpp>

#include "grid/steps.hpp"

namespace fewest::grid {

std::int64_t Route::length() const {
  std::int64_t total = 0;
  for (std::size_t i = 1; i < waypoints.size(); ++i) total += OctileSteps(waypoints[i - 1], waypoints[i]).steps();
  return total;
}

std::vector<Cell> Route::cells() const {
  std::vector<Cell> all;
  all.reserve(static_cast<std::size_t>(length()) + 1);
  for_each_cell([&](Cell cell) { all.push_back(cell); });
  return all;
}

}  // namespace fewest::grid
