#pragma once

#include <fewest/grid/router.hpp>

#include "grid/steps.hpp"

namespace fewest::grid {

// The shares of a step's weight that come from the cell that it leaves and from the one that it enters.
struct Shares {
  double from = 0;
  double to = 1;
};

// What a search moves over: a map as its rules make it. It is valid until the map is edited.
struct GridView {
  const BitGrid& open;
  const double* weights;  // By index; null if all are 1.
  double least_weight;    // No open cell weighs less.
  Diagonals diagonals;
  double diagonal_cost;
  StepCost step_cost = StepCost::enter;
  bool backwards = false;  // Routes are followed from their ends, so each step stands for its reverse.

  [[nodiscard]] GridView reversed() const {
    GridView view = *this;
    view.backwards = !backwards;
    return view;
  }

  [[nodiscard]] Shares shares() const {
    if (step_cost == StepCost::mean) return {0.5, 0.5};
    return backwards ? Shares{1, 0} : Shares{0, 1};
  }

  // What the length of a step between two open cells is multiplied by.
  [[nodiscard]] double step_weight(CellIndex from, CellIndex to) const {
    if (weights == nullptr) return 1;
    if (step_cost == StepCost::mean) return (weights[from] + weights[to]) / 2;
    return weights[backwards ? from : to];
  }

  [[nodiscard]] double cost_of_step(Cell from, int direction) const {
    const double length = direction < straight_steps ? 1 : diagonal_cost;
    return length * step_weight(open.index(from), open.index(from + steps[direction]));
  }

  // Without diagonals, two straight steps stand for one.
  [[nodiscard]] double length_of_a_diagonal() const { return diagonals == Diagonals::none ? 2 : diagonal_cost; }

  // Whether every route costs as much as its reverse.
  [[nodiscard]] bool is_symmetric() const { return weights == nullptr || step_cost == StepCost::mean; }

  [[nodiscard]] bool steps_cost_the_same() const {
    return weights == nullptr && (diagonals == Diagonals::none || diagonal_cost == 1);
  }
};

}  // namespace fewest::grid
