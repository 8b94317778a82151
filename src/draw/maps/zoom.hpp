// How a map's cells become pixels. A large map is reduced, with `shrink` cells to the side of a block, and a small one
// is enlarged, with `scale` pixels to the side of a block. At least one of the two is 1.
#pragma once

#include <cstddef>
#include <functional>

#include <fewest/grid/map.hpp>

#include "draw/canvas/drawing.hpp"

namespace fewest::draw {

using PaintCell = std::function<void(grid::Cell, Colour)>;

struct Zoom {
  // The most pixels on a side.
  static constexpr int largest_still = 8192;
  static constexpr int largest_page = 2048;
  static constexpr int largest_moving = 1024;

  Zoom(const grid::Map& map, int largest_side);

  int shrink, scale;
  int width, height;  // In blocks.

  [[nodiscard]] std::size_t block_of(grid::Cell cell) const {
    return static_cast<std::size_t>(cell.row / shrink) * width + cell.col / shrink;
  }

  // A pixel for each block, with the mean colour of the cells that `paint_all` gives it.
  [[nodiscard]] Bitmap blocks(const std::function<void(const PaintCell&)>& paint_all) const;
};

// Calls `visit(cell)` in reading order, until the meter stops.
void for_each_cell_of(const grid::Map& map, Meter& meter, auto visit) {
  const int rows = map.rows();
  const int cols = map.cols();
  for (int row = 0; row < rows && meter.alive(); ++row)
    for (int col = 0; col < cols; ++col) visit(grid::Cell{row, col});
}

}  // namespace fewest::draw
