// Rectangles of cells.
#pragma once

#include <algorithm>
#include <cassert>
#include <limits>

#include "grid/steps.hpp"

namespace fewest::grid {

// Calls `visit(cell)` for each, in reading order.
void for_each_cell_in(CellRect area, auto visit) {
  for (int row = 0; row < area.rows; ++row)
    for (int col = 0; col < area.cols; ++col) visit(area.corner + Cell{row, col});
}

// The area with a margin round it, as far as that is on the map.
inline CellRect with_margin(CellRect area, int margin, const Layout& map) {
  const Cell first{std::max(area.corner.row - margin, 0), std::max(area.corner.col - margin, 0)};
  return {first, std::min(area.corner.row + area.rows + margin, map.rows) - first.row,
          std::min(area.corner.col + area.cols + margin, map.cols) - first.col};
}

// The least rectangle round some cells.
class Bounds {
 public:
  void add(Cell cell) {
    low_ = {std::min(low_.row, cell.row), std::min(low_.col, cell.col)};
    high_ = {std::max(high_.row, cell.row), std::max(high_.col, cell.col)};
  }

  [[nodiscard]] bool is_empty() const { return high_.row < 0; }
  [[nodiscard]] CellRect area() const {
    assert(!is_empty());
    return {low_, high_.row - low_.row + 1, high_.col - low_.col + 1};
  }

 private:
  Cell low_{std::numeric_limits<int>::max(), std::numeric_limits<int>::max()};
  Cell high_{-1, -1};
};

}  // namespace fewest::grid
