#pragma once

#include <algorithm>
#include <span>

#include "grid/steps.hpp"

namespace fewest::grid {

// The box round a query's goals. The way to it never overestimates the way to the nearest goal.
class GoalBox {
 public:
  explicit GoalBox(std::span<const Cell> goals) : low_(goals[0]), high_(goals[0]) {
    for (const Cell goal : goals) {
      low_ = {std::min(low_.row, goal.row), std::min(low_.col, goal.col)};
      high_ = {std::max(high_.row, goal.row), std::max(high_.col, goal.col)};
    }
  }

  [[nodiscard]] bool contains(Cell cell) const {
    return ((cell.row - low_.row) | (high_.row - cell.row) | (cell.col - low_.col) | (high_.col - cell.col)) >= 0;
  }

  [[nodiscard]] Span span_from(Cell cell) const {
    return {std::max(std::max(low_.row - cell.row, cell.row - high_.row), 0),
            std::max(std::max(low_.col - cell.col, cell.col - high_.col), 0)};
  }

 private:
  Cell low_, high_;
};

}  // namespace fewest::grid
