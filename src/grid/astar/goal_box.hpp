#pragma once

#include <algorithm>
#include <span>

#include "grid/steps.hpp"

namespace fewest::grid {

// The box round a query's goals. The distance to it never overestimates the distance to the nearest goal.
class GoalBox {
 public:
  // There must be at least one goal.
  explicit GoalBox(std::span<const Cell> goals) : low_(goals[0]), high_(goals[0]) {
    for (const Cell goal : goals) {
      low_ = {std::min(low_.row, goal.row), std::min(low_.col, goal.col)};
      high_ = {std::max(high_.row, goal.row), std::max(high_.col, goal.col)};
    }
  }

  [[nodiscard]] Cell low() const { return low_; }
  [[nodiscard]] Cell high() const { return high_; }

  [[nodiscard]] bool contains(Cell cell) const {
    // Branch-free: if any of the margins is negative, so is their union.
    const int row_margins = (cell.row - low_.row) | (high_.row - cell.row);
    const int col_margins = (cell.col - low_.col) | (high_.col - cell.col);
    return (row_margins | col_margins) >= 0;
  }

  [[nodiscard]] OctileSteps steps_from(Cell cell) const {
    return {std::max(std::max(low_.row - cell.row, cell.row - high_.row), 0),
            std::max(std::max(low_.col - cell.col, cell.col - high_.col), 0)};
  }

  bool operator==(const GoalBox&) const = default;

 private:
  Cell low_, high_;
};

}  // namespace fewest::grid
