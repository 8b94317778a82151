#pragma once

#include <fewest/grid/router.hpp>

#include "grid/bit_grid.hpp"

namespace fewest::grid {

// What a search moves over: a map as its rules make it. It is valid until the map is edited.
struct GridView {
  const BitGrid& open;
  const double* weights;  // By index; null if all are 1.
  double least_weight;    // No open cell weighs less.
  Diagonals diagonals;
  double diagonal_cost;
  bool backwards = false;  // Routes are followed from their ends, so a step costs the cell that it leaves.

  [[nodiscard]] bool steps_cost_the_same() const {
    return weights == nullptr && (diagonals == Diagonals::none || diagonal_cost == 1);
  }
};

}  // namespace fewest::grid
