#pragma once

#include <fewest/grid/router.hpp>

#include "grid/bit_grid.hpp"

namespace fewest::grid {

// What a search moves over: a map as its rules make it.
struct Ground {
  const BitGrid& open;
  const double* weights;  // By index; null if all are 1.
  double least_weight;
  Diagonals diagonals;
  double diagonal_cost;
  bool backwards = false;  // Routes are followed from their ends, so a step costs the cell that it leaves.
};

}  // namespace fewest::grid
